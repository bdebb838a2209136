/* For every place, the way from one start whose worst door fails by the least. */
#pragma once

#include "route/diagnose/bottleneck_graph.h"
#include "route/mesh/navmesh.h"

typedef struct BnBlamed {
    double ratio;  /* 0 if it is walked to, and INFINITY if nothing joins it to the start */
    int door;      /* of the maze: the worst on the way, or -1 */
    int last_lane; /* the last on the way that the agent gets to, or -1 */
} BnBlamed;

typedef struct BnBlame {
    const BnMesh *mesh;
    const BnMaze *maze;
    BnFoothold start;
    BnBlamed *lanes, *parts;
} BnBlame;

/* `lane` is where the start was placed, or -1 if it could not be. */
BnBlame bn_blame(const BnMesh *mesh, const BnMaze *maze, BnFoothold start, int lane,
                 BnArena *arena);

const BnBlamed *bn_blamed_ground(const BnBlame *blame, BnFoothold ground);

/* Why the agent does not get to a place, given how that is blamed. */
BnBlocker bn_blocker(const BnBlame *blame, const BnBlamed *blamed, BnFoothold place);

static inline BnBlocker bn_blocker_at(BnReason reason, BnVec3 at) {
    return (BnBlocker){.reason = reason, .at = at, .gap = {at, at}};
}
