#pragma once

#include "navigator/router.h"
#include "navigator/task.h"
#include "route/blame.h"

struct BnRouter {
    BnGround *whole;
    const BnGround *ground; /* its view for this agent */
    const BnMesh *mesh;
    BnArena arena;
    GMutex lock;        /* over the next two */
    const BnMaze *maze; /* made when a blocker is first asked for */
    BnArena maze_arena;
};

/* NULL and `error` if memory ran out. */
const BnMaze *bn_router_maze(BnRouter *router, GError **error);
