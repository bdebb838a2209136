/* Violations: by what ratio a point or a crossing fails an agent's limits. Ratios let a width, a
 * height and a slope be compared with each other. */
#pragma once

#include "route/mesh/agent_space.h"
#include "route/results.h"

typedef struct BnMiss {
    double ratio; /* the larger of `measured` and `limit` over the smaller; 1 if the limit is met */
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

/* The least violation at three points along `part` of a crossing. Only with `allow_links` is a
 * riser also compared with what the agent can jump, drop or climb. */
BnMiss bn_pass_miss(const BnWalker *walker, int cell, const BnPass *pass, BnRange part, bool leaps);
