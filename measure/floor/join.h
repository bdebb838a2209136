/* Joins: where a body could pass from the ground of one cell to that of another, directly or across
 * a crack or a bevel. They record the rise and the opening, and know no agent. */
#pragma once

#include "measure/portals/space.h"

/* One end of a join. Every value is interpolated linearly between the two. All but the first are in
 * u. */
typedef struct BnJoinEnd {
    double fraction; /* where it lies along the cell's edge, from 0 to 1 */
    double rise;     /* the far floor minus the near one */
    double strip;    /* the range of height crossed on steep faces, or 0 */
    double opening;  /* the lowest ceiling minus the highest floor */
    double across;   /* from the edge to the far ground */
    double gap;      /* the part of that which is open crack */
} BnJoinEnd;

typedef struct BnJoin {
    int edge;
    int to; /* a ground cell; or a steep one where it runs along a bevel, as at a mitred corner */
    BnJoinEnd ends[2];
} BnJoin;

typedef BN_LIST(BnJoin) BnJoins;

typedef struct BnJoinLimits {
    double max_gap;
    double max_strip; /* steep faces are crossed only where they rise no more than this in all */
    double max_rise, min_opening; /* a join that is beyond either all along may be left out */
} BnJoinLimits;

/* Adds the joins that lead out of a cell. Risers of any height are joins. */
void bn_find_joins(const BnSpace *space, int cell, BnJoinLimits limits, BnArena *arena,
                   BnJoins *joins);

/* The part of a join, as fractions from its first end to its second, where the rise or fall and any
 * steep strip are at most `step`. */
BnRange bn_join_within_step(const BnJoin *join, double step);

/* u. The longest that the open end of a crack can be. One that ends at a slant is longer than the
 * crack is wide. */
static inline double bn_max_crack_mouth(double max_gap) {
    return 1.5 * max_gap + BN_TOL_CORNER;
}
