/* A Quake 2 texture, whose flags end at byte 96. */
#include "map/game/surfaces.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(BnSurfaces) surfaces = bn_surfaces_new();
    bn_surfaces_add_wal(surfaces, "a", data, size);
    BnTraits traits = 0;
    g_assert(bn_surfaces_find(surfaces, "a", &traits) == (size >= 96));
    return 0;
}
