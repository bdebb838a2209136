/* The graph in which blockers are found. It covers all ground, usable or not, cut along every gap
 * that is too narrow for the agent. Each portal edge records the violation in crossing it. */
#pragma once

#include "route/diagnose/part_graph.h"
#include "route/diagnose/violation.h"

typedef struct BnBottleneck {
    BnViolation violation;
    BnSegment gap; /* from side to side, if the violation is BN_REASON_NARROW */
} BnBottleneck;

typedef struct BnBottleneckGraph {
    BnPartGraph adjacency;
    const BnBottleneck *bottlenecks; /* for each portal edge */
} BnBottleneckGraph;

/* Lives in `arena`. */
BnBottleneckGraph *bn_bottleneck_graph_new(const BnAgentSpace *agent, BnArena *arena,
                                           BnArena *scratch);
