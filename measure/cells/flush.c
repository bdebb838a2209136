/* Finds the floors that are flush, and the bias by which the one with priority lies on top. */
#include "measure/cells/flush.h"

/* u. Two grounds that differ by more than rounding are both kept, as a low step. But a top that is
 * no ground would make a hole, and a platform a second layer, so those give way from further. */
static double tolerance_of(const BnVolume *volume) {
    bool is_ground = volume->kind == BN_ELEMENT_SOLID && volume->source != BN_SOURCE_NONE;
    return is_ground ? BN_TOL_FLUSH : BN_TOL_SEAM;
}

static BnPartSearch search_near(const BnColumnParts *tops, BnBox bounds, double tolerance) {
    BnRange heights = bn_range_grown((BnRange){bounds.low.z, bounds.high.z}, tolerance);
    return bn_part_search(tops, bn_box_rect(bounds), heights, 0);
}

/* How far `top` must be lowered to lie nowhere over `rival`, or 0 if the two are not flush. */
static double excess_over(const BnColumnPart *top, const BnColumnPart *rival, double rival_bias,
                          double tolerance) {
    BnField excess = bn_field_sub(top->face->height, bn_lowered(rival->face->height, rival_bias));
    if (bn_dot2(excess.gradient, excess.gradient) > BN_TOL_SEAM_ANGLE * BN_TOL_SEAM_ANGLE) return 0;
    if (bn_field_is_constant(excess) && excess.base <= 0) return 0;
    BnRect both = bn_rect_common(bn_box_rect(top->bounds), bn_box_rect(rival->bounds));
    BnVec2 corners[4];
    BnRange range = bn_polygon_range(bn_polygon_of_rect(both, corners), excess);
    if (range.high <= 0 || range.high > tolerance || range.low < -tolerance) return 0;
    return range.high + BN_TOL_ROUNDING;
}

/* The biases of the floors that have priority over `top` must be known. */
static void raise_bias(const BnColumnPart *top, const BnColumnParts *floors, double *biases) {
    double tolerance = tolerance_of(top->volume), *bias = &biases[top->order];
    BnPartSearch search = search_near(floors, top->bounds, tolerance);
    for (const BnColumnPart *rival; (rival = bn_next_part(&search));)
        if (rival->volume != top->volume && bn_column_wins(rival, top) == BN_FLUSH_ABOVE)
            *bias = bn_max(*bias, excess_over(top, rival, biases[rival->order], tolerance));
}

const double *bn_find_biases(const BnColumnParts *floors, int n_volumes, BnArena *arena) {
    double *biases = BN_NEW0(arena, double, n_volumes);
    int *ranks = BN_NEW(arena, int, floors->count);
    unsigned left = 0; /* a bit for each rank */
    for (int i = 0; i < floors->count; i++) {
        ranks[i] = bn_column_rank(floors->at[i].volume);
        if (floors->at[i].volume->kind != BN_ELEMENT_ROOM) left |= 1U << ranks[i];
    }
    for (; left; left &= left - 1)
        for (int i = 0; i < floors->count; i++)
            if (ranks[i] == __builtin_ctz(left)) raise_bias(&floors->at[i], floors, biases);
    return biases;
}

double bn_bias_to_win(const BnColumnPart *floor, const BnColumnParts *tops) {
    double excess = 0;
    BnPartSearch search = search_near(tops, floor->bounds, BN_TOL_SEAM);
    for (const BnColumnPart *top; (top = bn_next_part(&search));)
        excess = bn_max(excess, excess_over(top, floor, 0, BN_TOL_SEAM));
    return -excess;
}
