/* Every tolerance, each with its unit and reason. */
#pragma once

#include <stdbool.h>

/* u. No coordinate may lie further out. */
#define BN_MAX_COORDINATE 1e6

/* u or degrees. Every limit in the rules is inclusive to this much. */
#define BN_TOL_LIMIT 0.01

/* u. A point this near a line or plane lies on it. It is far above the rounding error at the
 * largest coordinate (2^-33), and far below anything that a mapper draws. */
#define BN_TOL_ON 0x1p-17

/* u. Faces this close are flush. Editors save turned brushes with a few decimals, so faces that
 * were drawn flush end up about this far apart. */
#define BN_TOL_FLUSH 0x1p-10

/* Sine of an angle. Directions this close are parallel: they part by BN_TOL_FLUSH in 10,000 u. */
#define BN_TOL_PARALLEL 1e-7

/* Sine of an angle. Planes nearer to parallel than this can be flush; others simply cross. */
#define BN_TOL_FLUSH_ANGLE 1e-3

/* u. A cut this near the edge of a polygon is not made. */
#define BN_TOL_CUT 0x1p-13

/* u. Edges this close are shared. It allows for BN_TOL_CUT on both sides, and for BN_TOL_FLUSH. */
#define BN_TOL_SHARED 0x1p-9

/* u. Air does not leak through a thinner gap. Shipped levels have such gaps, and map compilers
 * treat them as sealed too. */
#define BN_TOL_HAIRLINE 0.05

/* u. A narrower gap between two brushes is a seam that rounding has opened. A solid this near over
 * the floor rests on it, and a point over such a crack is over the floor beside it. */
#define BN_TOL_SEAM 0.25

/* A tangent. Faces that part faster than this cross, and have no seam between them. */
#define BN_TOL_SEAM_ANGLE 0x1p-5

/* u. A shorter edge of the floor is noise, and no sliver this thin gets a width of its own. */
#define BN_TOL_EDGE 0.02

/* u. Edges of the floor whose ends are this close meet, even with noise left out between them. */
#define BN_TOL_CORNER (2.5 * BN_TOL_EDGE)

/* Sine of an angle. A wall that bends by less is straight: a disc of radius 256 rolls past the
 * bend within BN_TOL_CORNER. */
#define BN_TOL_STRAIGHT 2e-4

/* u. How far inside a circle the polygon that approximates it may lie. Added to BN_TOL_LIMIT, it is
 * within the 0.1 by which a route may come too near a wall. */
#define BN_TOL_ROUND 0.075

/* Any unit. What rounding leaves of a difference that should be zero. */
#define BN_TOL_ROUNDING 1e-9

/* Comparisons with a limit in the rules, inclusive to BN_TOL_LIMIT. */
static inline bool bn_at_most(double value, double limit) {
    return value <= limit + BN_TOL_LIMIT;
}

static inline bool bn_at_least(double value, double limit) {
    return value >= limit - BN_TOL_LIMIT;
}
