/* Queries on a navmesh that need no route: the nearest location, a raycast, and a random
 * location. */
#pragma once

#include "route/query/locate.h"

/* The nearest location within `radius`. Its polygon is -1 if there is none. */
BnLocation bn_nearest_location(const BnNavmesh *navmesh, BnVec3 point, double radius);

/* Walks straight towards a point until the navmesh ends, as Detour's raycast does. Takes no
 * off-mesh link. */
BnStraightWalk bn_walk_straight(const BnNavmesh *navmesh, BnLocation start, BnVec3 to,
                                BnArena *scratch);

/* A random location, uniform by area, that can be reached from `start` and lies within `radius` of
 * `centre` (anywhere, if `radius` is 0). Advances `seed`. Its polygon is -1 if there is none. */
BnLocation bn_random_location(const BnNavmesh *navmesh, BnLocation start, BnVec2 centre,
                              double radius, uint64_t *seed, BnArena *scratch);
