/* Computes the fill: splits a patch into convex parts of one verdict each, by clipping it against
 * each of the profile's limits in turn. */
#include "route/verdict.h"

/* The convex region of a patch in which one measure is below one of the profile's limits. */
typedef struct Limit {
    BnLine lines[BN_WIDTH_MAX_LINES];
    int n_lines;
} Limit;

enum { N_LIMITS = 5, MAX_POINTS = BN_POLYGON_MAX_POINTS + N_LIMITS + BN_WIDTH_MAX_LINES };

typedef struct Filler {
    const BnPatch *patch;
    const BnProfile *profile;
    Limit limits[N_LIMITS];
    BnFillCallback *callback;
    void *user;
} Filler;

static Limit below(BnField field, double value) {
    return (Limit){{bn_line_below_zero(bn_field_plus(field, -value))}, 1};
}

static void emit_part(const Filler *filler, BnPolygon shape) {
    BnPatch part = *filler->patch;
    BnVec2 rest[MAX_POINTS];
    for (; shape.count; shape = bn_polygon_rest_after_part(shape, rest)) {
        part.shape = bn_polygon_first_part(shape);
        BnSample sample = bn_patch_sample(&part, bn_polygon_centre(part.shape));
        BnVerdict verdict = bn_verdict(filler->profile, &sample);
        filler->callback(&part, &verdict, filler->user);
    }
}

static void fill(const Filler *filler, BnPolygon shape, int index) {
    if (!shape.count) return;
    if (index == N_LIMITS) {
        emit_part(filler, shape);
        return;
    }
    const Limit *limit = &filler->limits[index];
    BnVec2 buffers[BN_WIDTH_MAX_LINES][MAX_POINTS], outside[MAX_POINTS];
    BnPolygon inside[BN_WIDTH_MAX_LINES + 1] = {shape};
    for (int i = 0; i < limit->n_lines; i++)
        inside[i + 1] = bn_polygon_clip(inside[i], limit->lines[i], BN_TOL_CUT, buffers[i]);
    if (!inside[limit->n_lines].count) {
        fill(filler, shape, index + 1);
        return;
    }
    for (int i = 0; i < limit->n_lines; i++) {
        if (inside[i + 1].points == inside[i].points) continue;
        BnLine beyond = bn_line_flipped(limit->lines[i]);
        fill(filler, bn_polygon_clip(inside[i], beyond, BN_TOL_CUT, outside), index + 1);
    }
    fill(filler, inside[limit->n_lines], index + 1);
}

void bn_fill_patch(const BnPatch *patch, const BnProfile *profile, BnFillCallback *callback,
                   void *user) {
    Filler filler = {patch,
                     profile,
                     {{.n_lines = 0},
                      below(patch->headroom, profile->height - BN_TOL_LIMIT),
                      below(patch->headroom, bn_profile_min_height(profile) - BN_TOL_LIMIT),
                      below(patch->water_depth, bn_profile_wade_depth(profile) + BN_TOL_LIMIT),
                      below(patch->water_depth, BN_TOL_LIMIT)},
                     callback,
                     user};
    Limit *narrow = &filler.limits[0];
    narrow->n_lines = bn_width_below(&patch->width, profile->width - BN_TOL_LIMIT, narrow->lines);
    fill(&filler, patch->shape, 0);
}
