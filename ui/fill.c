#include "ui/fill.h"

enum { OPACITY = 224 }; /* lets the floor's grid and shading show through */

static BnMarking marking_of(const BnPatch *patch, BnColourBy by, int band) {
    if (bn_band_is_unusable(by, band)) return BN_MARKING_UNUSABLE;
    if (by != BN_COLOUR_BY_VERDICT || patch->travel_cost == 1) return BN_MARKING_NONE;
    return patch->travel_cost > 1 ? BN_MARKING_COSTLY : BN_MARKING_CHEAP;
}

/* Slopes are a little darker, or a ramp could not be told from the floors at its ends. */
static void paint(const BnPatch *patch, BnSwatch swatch, uint8_t colour[4]) {
    double light = 1 - bn_min(bn_length2(patch->floor.gradient) / 4, 0.12);
    colour[0] = (uint8_t)(swatch.red * light);
    colour[1] = (uint8_t)(swatch.green * light);
    colour[2] = (uint8_t)(swatch.blue * light);
    colour[3] = OPACITY;
}

static void add_part(const BnPatch *part, int band, void *user) {
    BnFillMesh *mesh = user;
    BnInk ink = {.face.marking = marking_of(part, mesh->by, band)};
    paint(part, bn_band_swatch(mesh->by, band), ink.face.colour);
    bn_sketch_patch(&mesh->sketch, ink, part);
    mesh->areas[band] += bn_polygon_area(part->shape);
}

BnFillMesh bn_fill_mesh(const BnGround *ground, const BnColouring *colouring) {
    BnFillMesh mesh = {.by = colouring->by, .sketch = bn_sketch_new()};
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++)
        bn_colour_patch(bn_ground_patch(ground, i), colouring, add_part, &mesh);
    return mesh;
}

void bn_fill_mesh_clear(BnFillMesh *mesh) {
    bn_sketch_clear(&mesh->sketch);
    *mesh = (BnFillMesh){0};
}
