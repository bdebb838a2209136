/* What the benchmarks of the public library share. They end the process at the first failure. */
#pragma once

#include "library/brushnav.h"

typedef struct Pair {
    BrushnavVec3 from, to;
} Pair;

/* The `error` of every call, which require() prints. */
extern BrushnavError failure;

void require(bool is_done, const char *what);

/* One thread, and no interval between moves. */
BrushnavWorldOptions world_options(void);

/* Adds the first agent of bench/sides.py. `routes` is "quick" or "exact". */
BrushnavAgent add_walker(BrushnavWorld *world, const char *routes);

/* Asks for a route, and returns whether there is one. */
bool finds_route(BrushnavWorld *world, BrushnavAgent agent, Pair pair);

/* Waits until queries see every change and the world's threads have gone idle, so that work left
 * from one change is not timed with the next. */
void settle(BrushnavWorld *world);
