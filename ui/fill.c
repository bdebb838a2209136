#include "ui/fill.h"

enum { OPACITY = 224 }; /* lets the floor's grid and shading show through */

static void add_vertex(const BnPatch *patch, int index, BnOverlayVertex vertex, GArray *vertices) {
    BnVec3 at = bn_patch_point(patch, index % patch->shape.count);
    vertex.at[0] = (float)at.x;
    vertex.at[1] = (float)at.y;
    vertex.at[2] = (float)at.z;
    g_array_append_val(vertices, vertex);
}

void bn_patch_triangles(const BnPatch *patch, BnOverlayVertex style, GArray *vertices) {
    for (int i = 2; i < patch->shape.count; i++) {
        add_vertex(patch, 0, style, vertices);
        add_vertex(patch, i - 1, style, vertices);
        add_vertex(patch, i, style, vertices);
    }
}

void bn_patch_outline(const BnPatch *patch, BnOverlayVertex style, GArray *vertices) {
    for (int i = 0; i < patch->shape.count; i++) {
        add_vertex(patch, i, style, vertices);
        add_vertex(patch, i + 1, style, vertices);
    }
}

static double area_of(const BnPatch *patch) {
    const BnVec2 *points = patch->shape.points;
    double twice = 0;
    for (int i = 2; i < patch->shape.count; i++)
        twice += bn_cross2(bn_sub2(points[i - 1], points[0]), bn_sub2(points[i], points[0]));
    return twice / 2;
}

static BnMarking marking_of(const BnPatch *patch, BnFill fill) {
    if (fill == BN_FILL_UNUSABLE) return BN_MARKING_UNUSABLE;
    if (patch->travel_cost > 1) return BN_MARKING_COSTLY;
    return patch->travel_cost < 1 ? BN_MARKING_CHEAP : BN_MARKING_NONE;
}

/* Slopes are a little darker, or a ramp could not be told from the floors at its ends. */
static void paint(const BnPatch *patch, BnSwatch swatch, uint8_t colour[4]) {
    double light = 1 - bn_min(bn_length2(patch->floor.gradient) / 4, 0.12);
    colour[0] = (uint8_t)(swatch.red * light);
    colour[1] = (uint8_t)(swatch.green * light);
    colour[2] = (uint8_t)(swatch.blue * light);
    colour[3] = OPACITY;
}

static void add_part(const BnPatch *part, const BnVerdict *verdict, void *user) {
    BnFillMesh *mesh = user;
    BnFill fill = bn_fill_of(verdict);
    BnOverlayVertex style = {.marking = marking_of(part, fill)};
    paint(part, bn_fill_swatch(fill), style.colour);
    bn_patch_triangles(part, style, mesh->triangles);
    mesh->areas[fill] += area_of(part);
}

BnFillMesh bn_fill_mesh(const BnGround *ground, const BnProfile *profile) {
    BnFillMesh mesh = {.triangles = g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex))};
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++)
        bn_fill_patch(bn_ground_patch(ground, i), profile, add_part, &mesh);
    return mesh;
}

void bn_fill_mesh_clear(BnFillMesh *mesh) {
    if (mesh->triangles) g_array_unref(mesh->triangles);
    *mesh = (BnFillMesh){0};
}
