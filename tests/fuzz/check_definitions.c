/* Checks what holds for any definition file, however broken. */
#include "tests/fuzz/check_definitions.h"

#include "map/frame.h"
#include "tests/fuzz/harness.h"

void fuzz_check_definitions(const uint8_t *data, size_t size, BnReadDefinitions *read) {
    g_autofree char *path = fuzz_write_file("a", data, size);
    g_auto(BnDeclarations) all = bn_declarations_new();
    bn_declarations_read(&all, path, read);
    g_autoptr(BnEntityDefs) defs = bn_entity_defs_new();
    bn_declarations_resolve(&all, true, defs);

    const char *fault = bn_entity_defs_fault(defs, 0);
    g_assert(!fault || (g_str_has_prefix(fault, path) && g_utf8_validate(fault, -1, NULL)));
    g_assert(!bn_entity_defs_fault(defs, 1));
    BnBox box = bn_entity_defs_box(defs, "a");
    g_assert(bn_box_is_empty(box) || (bn_is_within_limit(box.low) && bn_is_within_limit(box.high)));
    g_assert(!bn_entity_defs_ancestor(defs, "a", 128));
}
