/* Which polygons can be reached from which, through portal edges and off-mesh links. */
#pragma once

#include "route/mesh/navmesh.h"

typedef BN_LIST(int) BnLaneList;

/* Marks and lists all polygons that can be reached from `start`, which must not be marked yet. */
BnLaneList bn_mark_onward(const BnMesh *mesh, int start, bool *marks, BnArena *arena);

/* For each polygon, those that lead directly to it. */
BnLaneList *bn_find_predecessors(const BnMesh *mesh, BnArena *arena);

/* Marks all polygons from which `start` can be reached. The search stops at marked polygons. */
void bn_mark_backward(const BnLaneList *predecessors, int start, bool *marks, BnArena *arena);
