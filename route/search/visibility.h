/* The edges of the visibility graph: the nodes that can be walked to from a point in a straight,
 * taut line, over ground of one cost and slope. */
#pragma once

#include "route/search/nodes.h"

/* The view into one polygon: through a portal edge, from the cone in the polygon before. The cones
 * form a tree. */
typedef struct BnViewCone {
    int portal, parent; /* both -1 for the root */
} BnViewCone;

/* An edge of the visibility graph. Its cost is for the straight line to a node and for passing
 * through the node. */
typedef struct BnVisEdge {
    int node;
    float cost;
} BnVisEdge;

/* How an edge runs: along which cone, and to which of BnVisNodes' `approaches`. */
typedef struct BnVisEdgePath {
    int cone, approach;
} BnVisEdgePath;

/* All that is visible from one node. */
typedef struct BnNeighbours {
    BnRect rect; /* bounds the visible polygons */
    int n_edges, n_cones;
    const BnVisEdge *edges;
    const BnVisEdgePath *paths; /* for each edge */
    const BnViewCone *cones;
    const int *polygons; /* for each cone */
} BnNeighbours;

/* Working memory, for one thread at a time. It lives and grows in `arena`. */
typedef struct BnVisScanner BnVisScanner;
BnVisScanner *bn_scanner_new(const BnVisNodes *nodes, BnArena *arena);

/* Finds all that is visible from a node's exit. The result is valid until the scanner's next scan.
 */
const BnNeighbours *bn_scan(BnVisScanner *scanner, const BnVisNode *from);

/* Likewise, but finds only the edge to one node, or only the cones. */
const BnNeighbours *bn_scan_for_node(BnVisScanner *scanner, const BnVisNode *from, int node);
const BnNeighbours *bn_scan_polygons(BnVisScanner *scanner, const BnVisNode *from);

/* Of the last scan: the viewpoint, and the directions that a cone spans. */
BnVec2 bn_scanner_root(const BnVisScanner *scanner);
BnWedge bn_scanner_wedge(const BnVisScanner *scanner, int cone);

/* The cone that contains a point just inside a polygon, or -1 if the point is not visible. */
int bn_neighbours_find_cone(const BnNavmesh *navmesh, const BnNeighbours *neighbours,
                            const BnVisNode *from, int polygon, BnVec2 at);

/* A copy in one block, to be freed with free(); NULL if memory ran out. */
BnNeighbours *bn_neighbours_copy(const BnNeighbours *neighbours);
size_t bn_neighbours_size(const BnNeighbours *neighbours);
