/* Makes the cheapest route through a corridor. */
#pragma once

#include "route/search.h"

/* Moves each exit along its door: taut where cost is even, and refracted where it changes. */
void bn_straighten(const BnMesh *mesh, BnVec2 start, BnCorridor *corridor, BnArena *scratch);
