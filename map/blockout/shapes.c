/* Builds each shape from the planes of boxes. */
#include "map/blockout/shapes.h"

static GArray *solids_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(BnSimpleSolid));
}

static void add_box(GArray *solids, BnBox box) {
    BnSimpleSolid solid = {.n_planes = 6};
    bn_box_planes(box, solid.planes);
    g_array_append_val(solids, solid);
}

static double run_of(BnBox box, BnVec2 up) {
    return fabs(bn_dot2(bn_xy(bn_sub3(box.high, box.low)), up));
}

GArray *bn_box_solids(BnBox box) {
    GArray *solids = solids_new();
    add_box(solids, box);
    return solids;
}

/* The slope replaces the top. The side at the low end then has no area, and is not written. */
GArray *bn_ramp_solids(BnBox box, BnVec2 up) {
    GArray *solids = bn_box_solids(box);
    BnVec3 n = bn_with_z(bn_scale2(up, box.low.z - box.high.z), run_of(box, up));
    if (bn_length3(n) == 0) return solids;
    n = bn_scale3(n, 1 / bn_length3(n));
    g_array_index(solids, BnSimpleSolid, 0).planes[5] =
        (BnPlane){n, bn_dot3(n, bn_box_centre(box))};
    return solids;
}

/* The part of the box that lies between two distances from its low end. */
static BnBox part_along(BnBox box, BnVec2 up, double from, double to) {
    double *low = up.x != 0 ? &box.low.x : &box.low.y,
           *high = up.x != 0 ? &box.high.x : &box.high.y;
    bool is_rising = up.x + up.y > 0;
    double start = is_rising ? *low + from : *high - to;
    *high = start + (to - from);
    *low = start;
    return box;
}

GArray *bn_stair_solids(BnBox box, BnVec2 up, double rise, GError **error) {
    double run = run_of(box, up), wanted = ceil((box.high.z - box.low.z - BN_TOL_LIMIT) / rise);
    if (!(rise > 0 && wanted <= BN_MAX_STEPS && wanted <= run)) {
        bn_input_fail(error, BN_INPUT_ERROR_VALUE, NULL, 0,
                      "Stairs have at most %d steps, each at least 1 unit deep. Make them longer, "
                      "or their steps higher.",
                      BN_MAX_STEPS);
        return NULL;
    }
    GArray *solids = solids_new();
    int n_steps = MAX((int)wanted, 1);
    for (int i = 0; i < n_steps; i++) {
        bool is_last = i + 1 == n_steps;
        BnBox step = part_along(box, up, floor(run * i / n_steps),
                                is_last ? run : floor(run * (i + 1) / n_steps));
        if (!is_last) step.high.z = box.low.z + rise * (i + 1);
        add_box(solids, step);
    }
    return solids;
}

GArray *bn_wall_solids(BnBox box, double thickness) {
    BnVec3 low = box.low, high = box.high, wall = {thickness, thickness, thickness};
    BnVec3 min = bn_sub3(low, wall), max = bn_add3(high, wall);
    GArray *solids = solids_new();
    add_box(solids, (BnBox){min, {max.x, max.y, low.z}});
    add_box(solids, (BnBox){{min.x, min.y, high.z}, max});
    add_box(solids, (BnBox){{min.x, min.y, low.z}, {low.x, max.y, high.z}});
    add_box(solids, (BnBox){{high.x, min.y, low.z}, {max.x, max.y, high.z}});
    add_box(solids, (BnBox){{low.x, min.y, low.z}, {high.x, low.y, high.z}});
    add_box(solids, (BnBox){{low.x, high.y, low.z}, {high.x, max.y, high.z}});
    return solids;
}
