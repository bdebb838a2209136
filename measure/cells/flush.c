/* Finds the floors that are flush, and the bias by which the one with priority lies on top. */
#include "measure/cells/flush.h"

#include "base/sort.h"

/* u. Two grounds that differ by more than rounding are both kept, as a low step. But a top that is
 * no ground would make a hole, and a platform a second layer, so those give way from further. */
static double tolerance_of(const BnVolume *volume) {
    bool is_ground = volume->kind == BN_ELEMENT_SOLID && volume->source != BN_SOURCE_NONE;
    return is_ground ? BN_TOL_FLUSH : BN_TOL_SEAM;
}

static bool are_near(BnBox a, BnBox b, double tolerance) {
    return (a.low.z <= b.high.z + tolerance) & (b.low.z <= a.high.z + tolerance) &
           bn_rects_overlap(bn_box_rect(a), bn_box_rect(b));
}

/* How far `top` must be lowered to lie nowhere over `rival`, or 0 if the two are not flush. */
static double excess_over(const BnColumnPart *top, const BnColumnPart *rival, double rival_bias,
                          double tolerance) {
    BnField excess = bn_field_sub(top->face->height, bn_lowered(rival->face->height, rival_bias));
    if (bn_dot2(excess.gradient, excess.gradient) > BN_TOL_SEAM_ANGLE * BN_TOL_SEAM_ANGLE) return 0;
    BnRect both = bn_rect_common(bn_box_rect(top->bounds), bn_box_rect(rival->bounds));
    BnVec2 corners[4];
    BnRange range = bn_polygon_range(bn_polygon_of_rect(both, corners), excess);
    if (range.high <= 0 || range.high > tolerance || range.low < -tolerance) return 0;
    return range.high + BN_TOL_ROUNDING;
}

const double *bn_find_biases(const BnColumnParts *floors, int n_volumes, BnArena *arena) {
    double *biases = BN_NEW0(arena, double, n_volumes);
    double *ranks = BN_NEW(arena, double, floors->count);
    for (int i = 0; i < floors->count; i++) ranks[i] = bn_column_rank(floors->at[i].volume);
    const int *by_priority = bn_sort_indices(ranks, floors->count, arena);
    for (int i = 0; i < floors->count; i++) {
        const BnColumnPart *top = &floors->at[by_priority[i]];
        if (top->volume->kind == BN_ELEMENT_ROOM) continue;
        double tolerance = tolerance_of(top->volume), *bias = &biases[top->order];
        for (int k = 0; k < i; k++) {
            const BnColumnPart *rival = &floors->at[by_priority[k]];
            if (are_near(top->bounds, rival->bounds, tolerance) && rival->volume != top->volume)
                *bias = bn_max(*bias, excess_over(top, rival, biases[rival->order], tolerance));
        }
    }
    return biases;
}

double bn_bias_to_win(const BnColumnPart *floor, const BnColumnParts *tops) {
    double excess = 0;
    for (int i = 0; i < tops->count; i++)
        if (are_near(tops->at[i].bounds, floor->bounds, BN_TOL_SEAM))
            excess = bn_max(excess, excess_over(&tops->at[i], floor, 0, BN_TOL_SEAM));
    return -excess;
}
