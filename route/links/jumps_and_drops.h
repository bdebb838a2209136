/* The links that the geometry offers: drops, jumps, and climbing out of water. */
#pragma once

#include "route/mesh/navmesh.h"

void bn_find_leaps(BnMesh *mesh, BnArena *arena, BnArena *scratch);
