/* A Source material, which is also the one that it patches. */
#include "map/game/surfaces.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(BnSurfaces) surfaces = bn_surfaces_new();
    g_auto(BnText) text = bn_text_copy((const char *)data, size);
    g_autofree char *patched = bn_surfaces_add_vmt(surfaces, "a", &text);
    if (patched) g_free(bn_surfaces_add_vmt(surfaces, patched, &text));
    BnTraits traits = 0;
    g_assert(bn_surfaces_find(surfaces, "a", &traits));
    return 0;
}
