/* Generates the off-mesh links that the geometry offers, and adds them to a navmesh: jumps, drops,
 * and climbs out of water. */
#pragma once

#include "route/mesh/navmesh.h"

/* The links live in `arena`. */
void bn_find_jumps_and_drops(BnNavmesh *navmesh, BnArena *arena, BnArena *scratch);
