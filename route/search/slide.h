/* Moves the links of a route along their ranges, to where the route is cheapest. */
#pragma once

#include "route/search/corridor.h"

/* The links that it moves are copies, which live in `scratch`. */
void bn_slide_links(const BnNavmesh *navmesh, BnVec2 start, BnCorridor *corridor, BnArena *scratch);
