/* The ground as an agent would find it if it had no limits: every join, with all that stands in its
 * way. route/diagnose/bottleneck_graph.h makes a maze of it. */
#pragma once

#include "route/diagnose/violation.h"

typedef struct BnRough {
    BnStand *all;                  /* for each cell: its passes, whatever their rise */
    BnStand *level;                /* its passes within a step, and its barriers */
    const BnMiss **barrier_misses; /* for each of those: what going through it would take */
} BnRough;

BnRough bn_rough_new(const BnWalker *walker, BnArena *arena, BnArena *scratch);
