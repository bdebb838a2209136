/* Adjacency between convex parts of cells, which a navmesh and a bottleneck graph both have. A
 * portal edge leads one way, from one part to another. Variables named `portal` in route/ are
 * these, unless their type is BnPortal, which is between whole cells. */
#pragma once

#include "route/mesh/agent_space.h"

typedef struct BnPortalEdge {
    BnSegment segment; /* on the outline of `from`; `a` is on the right as one leaves */
    int from, to;
    const BnCrossing *crossing; /* NULL if both parts are of one cell */
} BnPortalEdge;

static inline bool bn_portal_edge_has_crack(const BnPortalEdge *portal) {
    const BnCrossing *crossing = portal->crossing;
    return crossing && !(bn_within2(crossing->near.a, crossing->far.a, BN_TOL_SHARED) &&
                         bn_within2(crossing->near.b, crossing->far.b, BN_TOL_SHARED));
}

/* The portal edge as it lies on the outline of `to`, which differs only across a crack. */
static inline BnSegment bn_portal_edge_far(const BnPortalEdge *portal) {
    if (!bn_portal_edge_has_crack(portal)) return portal->segment;
    const BnCrossing *crossing = portal->crossing;
    return bn_segment_part(crossing->far,
                           (BnRange){bn_segment_fraction(crossing->near, portal->segment.a),
                                     bn_segment_fraction(crossing->near, portal->segment.b)});
}

typedef struct BnAdjacency {
    BN_LIST(BnPolygon) shapes; /* the parts, sorted by cell */
    BN_LIST(int) cells;        /* for each part */
    int *first_of_cell; /* cell i has the parts from first_of_cell[i] up to first_of_cell[i + 1] */
    BN_LIST(BnPortalEdge) portals;
    int *first_portal; /* likewise, the portal edges that lead out of each part */
} BnAdjacency;

/* Given `shapes` and `cells`, finds the portal edges: within each cell, and along its crossings. */
void bn_adjacency_build(BnAdjacency *adjacency, const BnAgentCell *agent_cells, int n_cells,
                        BnArena *arena, BnArena *scratch);

/* The fractions of a segment that an edge of `shape` overlaps, running in the same or in the
 * opposite direction. */
BnRange bn_edge_overlap(BnPolygon shape, BnSegment segment, bool same_direction);

/* The part of a cell that is nearest to a point, or -1 if it has none. */
int bn_adjacency_nearest_part(const BnAdjacency *adjacency, int cell, BnVec2 point,
                              BnVec2 *nearest);
