/* Which polygons can be reached from which, through portal edges and off-mesh links. */
#pragma once

#include "route/mesh/navmesh.h"

typedef BN_LIST(int) BnNavPolygonList;

/* Replaces a list by the polygons that one leads directly to, with repeats. */
void bn_list_successors(const BnNavmesh *navmesh, int polygon, BnNavPolygonList *successors,
                        BnArena *arena);

/* Marks and lists all polygons that can be reached from `start`, which must not be marked yet. */
BnNavPolygonList bn_mark_reachable(const BnNavmesh *navmesh, int start, bool *marks,
                                   BnArena *arena);

/* For each polygon, those that lead directly to it. */
BnNavPolygonList *bn_find_predecessors(const BnNavmesh *navmesh, BnArena *arena);

/* Marks all polygons from which `start` can be reached. The search stops at marked polygons. */
void bn_mark_leading_to(const BnNavPolygonList *predecessors, int start, bool *marks,
                        BnArena *arena);
