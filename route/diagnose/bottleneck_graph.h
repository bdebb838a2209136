/* A maze for finding blockers. All ground is in it, cut along every gap that is too narrow for the
 * agent, and each of its doors says by how much it fails. */
#pragma once

#include "route/diagnose/violation.h"
#include "route/mesh/adjacency.h"

typedef struct BnToll {
    BnMiss miss;
    BnSegment gap; /* if it is too narrow */
} BnToll;

typedef struct BnMaze {
    BnQuilt quilt;
    const BnToll *tolls; /* for each door */
} BnMaze;

BnMaze *bn_maze_new(const BnWalker *walker, BnArena *arena, BnArena *scratch);
