/* Boundary edges: the parts of a polygon's outline with no polygon beyond them. */
#pragma once

#include "route/mesh/navmesh.h"

typedef struct BnBoundaryEdge {
    BnSegment segment;
    BnVec2 outward;
    int polygon;
    BnBoundaryCause cause;
} BnBoundaryEdge;

typedef BN_LIST(BnBoundaryEdge) BnBoundaryEdges;

/* Adds those of one polygon, whatever the switches are. */
void bn_add_boundary_edges(const BnNavmesh *navmesh, int polygon, BnBoundaryEdges *edges,
                           BnArena *arena);
