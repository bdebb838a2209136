/* Gives rounded corners fewer vertices. */
#pragma once

#include "route/polygons/contour.h"

/* Replaces each run of reflex vertices by a few that lie just inside the region, so that it only
 * shrinks, and by at most `max_depth`. Where that would narrow a passage to nothing, the run stays.
 */
void bn_simplify_corners(BnContours *contours, double max_depth);
