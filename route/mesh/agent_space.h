/* The cells as one agent finds them: where in each it can be, where it can pass to the next, and
 * what it must keep away from. */
#pragma once

#include "base/parallel.h"
#include "measure/floor/join.h"
#include "route/mesh/body.h"

typedef struct BnPass {
    BnSegment near, far; /* apart only across a crack or a bevel */
    int to;
    bool minor; /* a swimmer has a roomier way over or under it, and need not keep clear of its
                   walls */
} BnPass;

typedef BN_LIST(BnPass) BnPasses;

/* The agent is on its left. */
typedef struct BnBarrier {
    BnSegment segment;
    BnVec2 inward;
    double margin; /* the share of its half width that the body keeps from it */
    bool open;     /* there is room beyond it to jump or fall */
    bool ledge;
} BnBarrier;

typedef BN_LIST(BnBarrier) BnBarriers;

typedef struct BnStand {
    BnPolygon usable; /* may be empty */
    BnRange floors, ceilings;
    BnPasses passes;
    BnBarriers barriers;
} BnStand;

typedef struct BnWalker {
    const BnSpace *space;
    const bool *inside;
    BnProfile profile;
    BnBody body;
    double lowest, wade_depth; /* see profile.h */
    double max_gap;            /* the widest crack that it crosses */
    double knee;               /* what is lower than this under its body, it rests on */
    BnStand *stands;           /* for each cell */
} BnWalker;

BnWalker *bn_walker_new(const BnSpace *space, const bool *inside, const BnRules *rules,
                        const BnProfile *profile, BnParallel *parallel, BnArena *arena);

static inline BnField bn_cell_depth(const BnCell *cell) {
    return bn_field_sub(cell->water, cell->floor);
}

static inline bool bn_walker_swims(const BnWalker *walker, const BnCell *cell, BnVec2 at) {
    return walker->profile.swim && cell->liquid == BN_LIQUID_WATER &&
           !bn_at_most(bn_field_at(bn_cell_depth(cell), at), walker->wade_depth);
}

/* The part of a join from one share to another, as a pass. */
BnPass bn_join_pass(const BnCell *cell, const BnJoin *join, BnRange part);

/* The part of `shares` along a segment where a field is at most `limit`. */
static inline BnRange bn_where_at_most(BnRange shares, BnSegment segment, BnField field,
                                       double limit) {
    return bn_range_below_zero(shares, bn_field_at(field, segment.a) - limit - BN_TOL_LIMIT,
                               bn_field_at(field, segment.b) - limit - BN_TOL_LIMIT);
}
