/* Violations: by what ratio a point or a crossing fails an agent's limits. Ratios let a width, a
 * height and a slope be compared with each other. */
#pragma once

#include "route/agent/agent_space.h"
#include "route/results.h"

typedef struct BnViolation {
    double ratio; /* the larger of `measured` and `limit` over the smaller; 1 if the limit is met */
    BnReason reason;
    double measured, limit;
} BnViolation;

#define BN_NO_VIOLATION ((BnViolation){1, BN_REASON_NONE, 0, 0})
#define BN_SOLID_VIOLATION ((BnViolation){INFINITY, BN_REASON_NONE, 0, 0})

static inline BnViolation bn_worse_violation(BnViolation a, BnViolation b) {
    return b.ratio > a.ratio ? b : a;
}

static inline BnBlocker bn_blocker_of(BnViolation violation, BnVec3 at) {
    return (BnBlocker){violation.reason, at, violation.measured, violation.limit, .gap = {at, at}};
}

static inline BnBlocker bn_blocker_at(BnReason reason, BnVec3 at) {
    return (BnBlocker){.reason = reason, .at = at, .gap = {at, at}};
}

BnViolation bn_violation_below(BnReason reason, double measured, double limit);

BnViolation bn_point_violation(const BnAgentSpace *agent, int cell, BnVec2 at);

/* The least violation at three points along `part` of a crossing. Only with `allow_links` is a
 * riser also compared with what the agent can jump, drop or climb. */
BnViolation bn_crossing_violation(const BnAgentSpace *agent, int cell, const BnCrossing *crossing,
                                  BnRange part, bool allow_links);

/* False only if the violation is worse than `max_ratio` all along a crossing, even with links. */
bool bn_crossing_may_be_within(const BnAgentSpace *agent, int cell, const BnCrossing *crossing,
                               double max_ratio);
