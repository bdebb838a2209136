/* The edges of the visibility graph: the nodes that can be walked to from a point in a straight,
 * taut line, over ground of one cost and slope. */
#pragma once

#include "route/search/nodes.h"

/* The view into one polygon: through a portal edge, from the cone in the polygon before. The cones
 * form a tree. */
typedef struct BnViewCone {
    int door, parent; /* both -1 for the root */
} BnViewCone;

/* An edge of the visibility graph. Its cost is for the straight line to a node and for passing
 * through the node. */
typedef struct BnVisEdge {
    int turn;
    float cost;
} BnVisEdge;

typedef struct BnVisEdgePath {
    int beam, approach;
} BnVisEdgePath;

typedef struct BnNeighbours {
    BnRect rect; /* bounds the visible polygons */
    int n_strides, n_beams;
    const BnVisEdge *strides;
    const BnVisEdgePath *trails; /* for each edge */
    const BnViewCone *beams;
    const int *lanes; /* for each cone */
} BnNeighbours;

/* Working memory, for one thread at a time. It lives and grows in `arena`. */
typedef struct BnVisScanner BnVisScanner;
BnVisScanner *bn_scanner_new(const BnVisNodes *turns, BnArena *arena);

/* Finds all that is visible from a node's exit. The result is valid until the scanner's next scan.
 */
const BnNeighbours *bn_scan(BnVisScanner *looker, const BnVisNode *from);

/* Likewise, but finds only the edge to one node, or only the cones. */
const BnNeighbours *bn_scan_for_node(BnVisScanner *looker, const BnVisNode *from, int turn);
const BnNeighbours *bn_scan_polygons(BnVisScanner *looker, const BnVisNode *from);

/* Of the last scan: the viewpoint, and the directions that a cone spans. */
BnVec2 bn_scanner_root(const BnVisScanner *looker);
BnWedge bn_scanner_wedge(const BnVisScanner *looker, int beam);

/* The cone that contains a point just inside a polygon, or -1 if the point is not visible. */
int bn_neighbours_find_cone(const BnNavmesh *mesh, const BnNeighbours *sight, const BnVisNode *from,
                            int lane, BnVec2 at);

/* A copy in one block, to be freed with free(); NULL if memory ran out. */
BnNeighbours *bn_neighbours_copy(const BnNeighbours *sight);
size_t bn_neighbours_size(const BnNeighbours *sight);
