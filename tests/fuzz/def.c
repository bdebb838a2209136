/* Doom 3's entityDefs. */
#include "map/definitions/entity_defs.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_auto(BnText) text = bn_text_copy((const char *)data, size);
    g_autoptr(BnEntityDefs) defs = bn_entity_defs_new();
    bn_entity_defs_add(defs, &text);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(BnKey));
    bn_entity_defs_prepend(defs, "a", keys);
    /* Both ways to inherit a key agree. */
    BnEntity entity = {.keys = (void *)keys->data, .n_keys = (int)keys->len};
    const BnKey *listed = keys->len ? bn_entity_key(&entity, "model") : NULL;
    const BnKey *found = bn_entity_defs_key(defs, "a", "model");
    g_assert((listed ? listed->value : NULL) == (found ? found->value : NULL));
    return 0;
}
