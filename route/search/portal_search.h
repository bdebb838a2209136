/* Finds a corridor by searching the portal edges themselves, as Detour does. It finds one wherever
 * the polygons are connected, but not always the cheapest. */
#pragma once

#include "route/search/corridor.h"

/* The corridor lives in `scratch`, and is empty if there is none. */
BnCorridor bn_search_portals(const BnNavmesh *navmesh, BnLocation start, BnLocation goal,
                             BnArena *scratch);
