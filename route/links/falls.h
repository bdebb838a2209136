/* A fall in which the body steers: across to a place where it is free to fall, down, and across
 * once more. */
#pragma once

#include "route/links/finder.h"

/* Where the body falls. */
typedef struct BnShaft {
    BnCellLocation top; /* its cell is -1 if the body has no room there */
    double floor;       /* the highest solid under the body */
} BnShaft;

/* The shaft under a point. */
BnShaft bn_shaft_under(BnLinkFinder *finder, BnCellLocation top);

/* What a fall is measured to: the ground, or the surface for a swimmer. */
double bn_level_at(const BnNavmesh *navmesh, BnLocation location);

/* Whether the body can leave a shaft for a location within its `drop`. Sets `via` to the point at
 * which it leaves. */
bool bn_steers_to(BnLinkFinder *finder, const BnShaft *shaft, BnLocation to, BnVec3 *via);
