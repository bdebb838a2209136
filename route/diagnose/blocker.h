/* Finds why an agent cannot get somewhere. The minimax path to a place is the one whose worst
 * violation is least, and that violation is the blocker. */
#pragma once

#include "route/diagnose/bottleneck_graph.h"
#include "route/mesh/navmesh.h"

typedef struct BnMinimaxPath {
    double ratio; /* of the worst violation on the path; 0 if the agent gets here, INFINITY if no
                     path does */
    int portal;   /* the portal edge of the bottleneck graph that has that violation, or -1 */
    int last_polygon; /* the last navmesh polygon on the path that the agent gets to, or -1 */
} BnMinimaxPath;

typedef struct BnBottleneckSearch {
    const BnNavmesh *navmesh;
    const BnBottleneckGraph *graph;
    BnCellLocation start;
    BnMinimaxPath *polygons, *parts; /* for each of the navmesh's, and of the graph's */
} BnBottleneckSearch;

/* Finds the minimax path from `start` to everywhere. `polygon` is where the start lies on the
 * navmesh, or -1 if it is off it. The result lives in `arena`. */
BnBottleneckSearch bn_bottleneck_search(const BnNavmesh *navmesh, const BnBottleneckGraph *graph,
                                        BnCellLocation start, int polygon, BnArena *arena);

const BnMinimaxPath *bn_minimax_path_to(const BnBottleneckSearch *search, BnCellLocation ground);

/* Why the agent does not get to `target`, given the minimax path to it. */
BnBlocker bn_find_blocker(const BnBottleneckSearch *search, const BnMinimaxPath *path,
                          BnCellLocation target);

static inline BnBlocker bn_blocker_at(BnReason reason, BnVec3 at) {
    return (BnBlocker){.reason = reason, .at = at, .gap = {at, at}};
}
