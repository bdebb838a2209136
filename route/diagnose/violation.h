/* By how much a place or a crossing fails an agent's limits. */
#pragma once

#include "route/mesh/agent_space.h"
#include "route/results.h"

typedef struct BnMiss {
    double ratio; /* 1 if it does not */
    BnReason reason;
    double measured, limit;
} BnMiss;

#define BN_NO_MISS ((BnMiss){1, BN_REASON_NONE, 0, 0})
#define BN_SOLID_MISS ((BnMiss){INFINITY, BN_REASON_NONE, 0, 0})

static inline BnMiss bn_worse(BnMiss a, BnMiss b) {
    return b.ratio > a.ratio ? b : a;
}

BnMiss bn_miss_below(BnReason reason, double measured, double least);

BnMiss bn_place_miss(const BnWalker *walker, int cell, BnVec2 at);

/* At the best of a few places along the part of a pass between two shares. Only if `leaps` is a
 * riser held against what the agent can jump or drop. */
BnMiss bn_pass_miss(const BnWalker *walker, int cell, const BnPass *pass, BnRange part, bool leaps);
