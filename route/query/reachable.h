/* Which islands can be reached from which, through off-mesh links and one-way portal edges. All
 * results live in `arena`. */
#pragma once

#include "route/mesh/navmesh.h"

/* For each island: whether it can be reached from a polygon. All are false for the polygon -1. */
bool *bn_reached_islands(const BnNavmesh *navmesh, int polygon, BnArena *arena);

/* Marks all islands that `start` leads to, and lists them in `queue`, which has a place for each
 * island. The search stops at those that are marked already. Returns how many it marked. */
int bn_mark_islands_from(const BnIslands *islands, int start, bool *marks, int *queue);

/* The same islands, each leading to those that lead to it. They have no closure. */
BnIslands bn_islands_reversed(const BnIslands *islands, BnArena *arena);
