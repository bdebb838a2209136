/* Makes the cheapest route through a given corridor. */
#pragma once

#include "route/search/corridor.h"

/* Slides the exits near a change of cost or slope along their portal edges, so that the route is
 * taut where cost is even and refracts where it changes. */
void bn_straighten_corridor(const BnNavmesh *navmesh, BnVec2 start, BnCorridor *corridor,
                            BnArena *scratch);

/* Draws the route anew through some legs, from `start` to the exit of the last. */
void bn_straighten_legs(const BnNavmesh *navmesh, BnVec2 start, BnLeg *legs, int count,
                        BnArena *scratch);
