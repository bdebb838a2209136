/* A Quake 3 shader script. */
#include "map/game/surfaces.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(BnSurfaces) surfaces = bn_surfaces_new();
    g_auto(BnText) text = bn_text_copy((const char *)data, size);
    bn_surfaces_add_shaders(surfaces, &text);
    BnTraits traits = 0;
    if (bn_surfaces_find(surfaces, "a", &traits)) g_assert(traits < 2 * BN_TRAIT_FOG);
    return 0;
}
