/* A corridor: the polygons, portal edges and off-mesh links that a route goes through. */
#pragma once

#include "route/search/visibility.h"

/* One polygon of a corridor, and how it is left: by a portal edge, by an off-mesh link, or at the
 * goal by neither. */
typedef struct BnLeg {
    int polygon;
    int portal, link; /* -1 if not */
    bool at_corner;   /* `exit` is a reflex vertex */
    BnVec2 exit;
} BnLeg;

typedef BN_LIST(BnLeg) BnCorridor;

/* Where a line crosses a portal edge. `done` is the fraction of the line that is already behind,
 * and never decreases, even for a portal edge that is nearly collinear with it. */
BnVec2 bn_portal_crossing(BnSegment portal, BnSegment line, double *done);

/* Adds the legs along one edge of the visibility graph, as far as the exit of the node that it
 * leads to. */
void bn_corridor_add_edge(BnCorridor *corridor, const BnVisNodes *nodes, const BnVisNode *from,
                          const BnNeighbours *neighbours, int edge, BnArena *arena);

/* Adds the legs along the cone that contains the goal, and the last leg. */
void bn_corridor_finish(BnCorridor *corridor, const BnNavmesh *navmesh, const BnVisNode *from,
                        const BnNeighbours *neighbours, int cone, BnLocation goal, BnArena *arena);
