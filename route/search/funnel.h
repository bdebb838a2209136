/* Makes the cheapest route through a corridor. */
#pragma once

#include "route/search/corridor.h"

/* Moves the exits near a change of cost or slope along their doors:
 * taut where cost is even, and refracted where it changes. */
void bn_straighten(const BnMesh *mesh, BnVec2 start, BnCorridor *corridor, BnArena *scratch);
