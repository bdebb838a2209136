/* The edges of the visibility graph: the nodes that can be walked to from a point in a straight,
 * taut line, over ground of one cost and slope. */
#pragma once

#include "route/search/nodes.h"

/* The view into one polygon: through a portal edge, from the cone in the polygon before. The cones
 * form a tree. */
typedef struct BnSightBeam {
    int door, parent; /* both -1 for the root */
} BnSightBeam;

/* An edge of the visibility graph. Its cost is for the straight line to a node and for passing
 * through the node. */
typedef struct BnStride {
    int turn;
    float cost;
} BnStride;

typedef struct BnTrail {
    int beam, approach;
} BnTrail;

typedef struct BnSight {
    BnRect rect; /* bounds the visible polygons */
    int n_strides, n_beams;
    const BnStride *strides;
    const BnTrail *trails; /* for each edge */
    const BnSightBeam *beams;
    const int *lanes; /* for each cone */
} BnSight;

/* Working memory, for one thread at a time. It lives and grows in `arena`. */
typedef struct BnLooker BnLooker;
BnLooker *bn_looker_new(const BnTurns *turns, BnArena *arena);

/* Finds all that is visible from a node's exit. The result is valid until the scanner's next scan.
 */
const BnSight *bn_look(BnLooker *looker, const BnTurn *from);

/* Likewise, but finds only the edge to one node, or only the cones. */
const BnSight *bn_look_for_turn(BnLooker *looker, const BnTurn *from, int turn);
const BnSight *bn_look_at_lanes(BnLooker *looker, const BnTurn *from);

/* Of the last scan: the viewpoint, and the directions that a cone spans. */
BnVec2 bn_looker_root(const BnLooker *looker);
BnWedge bn_looker_wedge(const BnLooker *looker, int beam);

/* The cone that contains a point just inside a polygon, or -1 if the point is not visible. */
int bn_sight_find(const BnMesh *mesh, const BnSight *sight, const BnTurn *from, int lane,
                  BnVec2 at);

/* A copy in one block, to be freed with free(); NULL if memory ran out. */
BnSight *bn_sight_copy(const BnSight *sight);
size_t bn_sight_size(const BnSight *sight);
