/* Which lanes can be got to from which. */
#pragma once

#include "route/mesh/navmesh.h"

typedef BN_LIST(int) BnLaneList;

/* Marks and lists all lanes that can be got to from one, which `marks` must not hold yet. */
BnLaneList bn_mark_onward(const BnMesh *mesh, int start, bool *marks, BnArena *arena);

/* For each lane, those that lead to it. */
BnLaneList *bn_find_predecessors(const BnMesh *mesh, BnArena *arena);

/* Marks all lanes that lead to one. The search stops at those that are marked already. */
void bn_mark_backward(const BnLaneList *predecessors, int start, bool *marks, BnArena *arena);
