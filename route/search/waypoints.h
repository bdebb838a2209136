/* Turns a corridor into a finished route. */
#pragma once

#include "route/search/corridor.h"

/* Straightens the corridor, and fills in all of a route but `narrowest` and `blocker`. Its points
 * and links live in `arena`. */
BnRoute bn_route_from_corridor(const BnNavmesh *navmesh, BnCorridor corridor, BnLocation start,
                               BnLocation goal, BnArena *arena, BnArena *scratch);
