/* Questions about the drawn-back ground that need no search. */
#pragma once

#include "route/query/locate.h"

/* The nearest spot within `radius`. Its lane may be -1. */
BnSpot bn_nearest_spot(const BnMesh *mesh, BnVec3 point, double radius);

/* From a spot towards a point, through doors alone. */
BnStraightWalk bn_walk_straight(const BnMesh *mesh, BnSpot start, BnVec3 to, BnArena *scratch);

/* Even by area over all that can be got to from a spot, and that lies within `radius` of `centre`
 * unless that is 0. Advances `seed`. Its lane is -1 if there is no such place. */
BnSpot bn_random_spot(const BnMesh *mesh, BnSpot start, BnVec2 centre, double radius,
                      uint64_t *seed, BnArena *scratch);
