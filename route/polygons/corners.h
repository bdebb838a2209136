/* Gives rounded corners fewer vertices. */
#pragma once

#include "route/agent/body.h"
#include "route/polygons/contour.h"

typedef struct BnCornerLimits {
    double min_cosine; /* of the angle by which a new vertex turns */
    double max_depth;  /* u by which it reaches into the region */
    double max_span;   /* u from end to end of the edges that it replaces */
} BnCornerLimits;

/* Those that keep a corner within the body's `max_excess`. */
BnCornerLimits bn_corner_limits(const BnBody *body);

/* Replaces each run of reflex vertices by a few that lie just inside the region, so that it only
 * shrinks. Where that would narrow a passage to nothing, the run stays.
 */
void bn_simplify_corners(BnContours *contours, BnCornerLimits limits);
