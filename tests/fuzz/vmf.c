/* VMF, and instances of both kinds. Form feeds part the input into the files a, b and c. */
#include "map/read/instance_private.h"
#include "map/read/read.h"
#include "tests/fuzz/check_map.h"
#include "tests/fuzz/harness.h"

/* So that no file is read but those that were just written. */
static bool names_only_own_files(const char *bytes, size_t size) {
    g_autoptr(BnMap) map = bn_map_parse(bytes, size, "part.vmf", NULL);
    for (int i = 0; map && i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        const char *name =
            bn_entity_value(entity, bn_is_external_map(entity) ? "_external_map" : "file");
        if (name && (strpbrk(name, "/\\") || strlen(name) > strlen("a.vmf"))) return false;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"a.vmf", "b.vmf", "c.vmf"};
    const char *at = (const char *)data, *end = at + size;
    g_autofree char *top = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *feed = memchr(at, '\f', (size_t)(end - at));
        size_t length = (size_t)((feed ? feed : end) - at);
        if (!names_only_own_files(at, length)) return 0;
        g_autofree char *path = fuzz_write_file(names[i], at, length);
        if (!top) top = g_steal_pointer(&path);
        at = feed ? feed + 1 : end;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(BnMap) map = bn_map_read(top, &error);
    g_autoptr(BnMap) expanded = map ? bn_map_expand_in(map, NULL, &error) : NULL;
    fuzz_check_outcome(expanded, error);
    if (expanded) fuzz_check_map(expanded);
    return 0;
}
