/* The cells with the agent's limits lifted: every join is a crossing, and each barrier records the
 * violation in crossing it. The bottleneck graph is built from these. */
#pragma once

#include "route/diagnose/violation.h"

typedef struct BnRough {
    BnStand *all;   /* for each cell: its crossings, whatever their rise */
    BnStand *level; /* for each cell: its crossings within a step, and its barriers */
    const BnMiss **barrier_misses; /* for each of those barriers: the violation in crossing it */
} BnRough;

BnRough bn_rough_new(const BnWalker *walker, BnArena *arena, BnArena *scratch);
