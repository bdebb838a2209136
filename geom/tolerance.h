/* Every tolerance, each with its unit and reason. */
#pragma once

#include <stdbool.h>

/* u. No coordinate may lie further out. */
#define BN_MAX_COORDINATE 1e6

/* u or degrees. Every limit in the rules is inclusive to this much. */
#define BN_TOL_LIMIT 0.01

/* u. A point this near a line or plane lies on it: far above rounding at the largest coordinate
 * (2^-33), far below anything that a mapper draws. */
#define BN_TOL_ON 0x1p-17

/* u. Faces this close are flush. Editors save turned brushes with a few decimals, so faces that
 * were drawn flush end up about this far apart. */
#define BN_TOL_FLUSH 0x1p-10

/* Sine of an angle. Directions this close are parallel: they part by BN_TOL_FLUSH in 10,000 u. */
#define BN_TOL_PARALLEL 1e-7

static inline bool bn_at_most(double value, double limit) {
    return value <= limit + BN_TOL_LIMIT;
}

static inline bool bn_at_least(double value, double limit) {
    return value >= limit - BN_TOL_LIMIT;
}
