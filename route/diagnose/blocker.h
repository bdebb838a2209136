/* Finds why an agent cannot get somewhere. The minimax path to a place is the one whose worst
 * violation is least, and that violation is the blocker. */
#pragma once

#include "route/diagnose/bottleneck_graph.h"
#include "route/mesh/navmesh.h"

typedef struct BnBlamed {
    double ratio;  /* of the worst violation on the path; 0 if the agent gets here, INFINITY if no
                      path does */
    int door;      /* the portal edge of the bottleneck graph that has that violation, or -1 */
    int last_lane; /* the last navmesh polygon on the path that the agent gets to, or -1 */
} BnBlamed;

typedef struct BnBlame {
    const BnMesh *mesh;
    const BnMaze *maze;
    BnFoothold start;
    BnBlamed *lanes, *parts;
} BnBlame;

/* Finds the minimax path from `start` to everywhere. `polygon` is where the start lies on the
 * navmesh, or -1 if it is off it. The result lives in `arena`. */
BnBlame bn_blame(const BnMesh *mesh, const BnMaze *maze, BnFoothold start, int lane,
                 BnArena *arena);

const BnBlamed *bn_blamed_ground(const BnBlame *blame, BnFoothold ground);

/* Why the agent does not get to `target`, given the minimax path to it. */
BnBlocker bn_blocker(const BnBlame *blame, const BnBlamed *blamed, BnFoothold place);

static inline BnBlocker bn_blocker_at(BnReason reason, BnVec3 at) {
    return (BnBlocker){.reason = reason, .at = at, .gap = {at, at}};
}
