/* Adjacency between convex parts of cells. An edge of this graph leads one way, from one part to
 * another. */
#pragma once

#include "route/agent/agent_space.h"
#include "route/polygons/overlap.h"

typedef struct BnPartEdge {
    BnSegment segment; /* on the outline of `from`; `a` is on the right as one leaves */
    int from, to;
    const BnCrossing *crossing; /* NULL if both parts are of one cell */
} BnPartEdge;

static inline bool bn_part_edge_has_crack(const BnPartEdge *portal) {
    const BnCrossing *crossing = portal->crossing;
    return crossing && !(bn_within2(crossing->near.a, crossing->far.a, BN_TOL_SHARED) &&
                         bn_within2(crossing->near.b, crossing->far.b, BN_TOL_SHARED));
}

typedef struct BnPartGraph {
    BN_LIST(BnPolygon) shapes; /* the parts, sorted by cell */
    BN_LIST(int) cells;        /* for each part */
    int *first_of_cell; /* cell i has the parts from first_of_cell[i] up to first_of_cell[i + 1] */
    BN_LIST(BnPartEdge) portals;
    int *first_portal; /* likewise, the portal edges that lead out of each part */
} BnPartGraph;

/* Given `shapes` and `cells`, finds the portal edges: within each cell, and along its crossings. */
void bn_part_graph_build(BnPartGraph *adjacency, const BnAgentCells *agent_cells, BnArena *arena,
                         BnArena *scratch);

/* The part of a cell that is nearest to a point, or -1 if it has none. */
int bn_part_graph_nearest_part(const BnPartGraph *adjacency, int cell, BnVec2 point,
                               BnVec2 *nearest);
