/* What the search for jumps and drops reads of one block: its open edges, which are the boundary
 * edges with free space beyond them, and an index of where its polygons can be landed on from. */
#pragma once

#include "geom/box_index.h"
#include "route/mesh/navmesh.h"

typedef struct BnOpenEdge {
    BnSegment segment;
    BnVec2 outward;
    double length;
    float setback; /* u from here to the real edge of the ground */
    int polygon;   /* within the block */
} BnOpenEdge;

typedef BN_LIST(BnOpenEdge) BnOpenEdges;

/* Adds those of one polygon, whatever the switches are. */
void bn_add_open_edges(const BnNavmesh *navmesh, BnBlockRef polygon, BnOpenEdges *edges,
                       BnArena *arena);

typedef struct BnBlockEdges {
    BnArena arena;
    const BnOpenEdge *at;
    const int *first; /* polygon i has the edges from first[i] up to first[i + 1] */
    int count, n_polygons;
    /* For each polygon: its bounds, with the heights from which a body can come down on to it. */
    const BnBox *landings;
    BnBoxIndex index; /* of those of each region together */
    /* For each edge: the lowest ceiling over it, or -INFINITY if the body may be under another. */
    const float *ceilings;
    const int *sheltered;       /* the polygons with an edge whose ceiling is not the sky */
    BnBoxIndex sheltered_index; /* of those edges, for each of them */
} BnBlockEdges;

/* Fills in zeroed `edges` for a block of the space. */
void bn_find_block_edges(BnBlockEdges *edges, const BnNavmesh *navmesh, int block,
                         BnArena *scratch);

/* `edges` holds BnBlockEdges. */
static inline const BnOpenEdge *bn_open_edge(const BnBlockResults *edges, BnBlockRef edge) {
    return &((const BnBlockEdges *)edges->at[edge.slot])->at[edge.index];
}

static inline int bn_open_edge_polygon(const BnNavmesh *navmesh, const BnBlockResults *edges,
                                       BnBlockRef edge) {
    return bn_navmesh_index(navmesh, (BnBlockRef){edge.slot, bn_open_edge(edges, edge)->polygon});
}

/* The open edge that goes on along the boundary from one's start (0) or end (1). Its slot is -1 if
 * there is none. */
BnBlockRef bn_open_edge_beside(const BnNavmesh *navmesh, const BnBlockResults *edges,
                               BnBlockRef edge, int end);
