/* The graph in which blockers are found. It covers all ground, usable or not, cut along every gap
 * that is too narrow for the agent. Each portal edge records the violation in crossing it. */
#pragma once

#include "route/diagnose/violation.h"
#include "route/mesh/adjacency.h"

typedef struct BnToll {
    BnMiss miss;
    BnSegment gap; /* from side to side, if the violation is BN_REASON_NARROW */
} BnToll;

typedef struct BnMaze {
    BnQuilt quilt;
    const BnToll *tolls; /* for each portal edge */
} BnMaze;

BnMaze *bn_maze_new(const BnWalker *walker, BnArena *arena, BnArena *scratch);
