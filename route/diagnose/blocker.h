/* Finds why an agent cannot get somewhere. The minimax path to a place is the one whose worst
 * violation is least, and that violation is the blocker. */
#pragma once

#include "route/diagnose/minimax.h"

/* A place that the agent does not get to. */
typedef struct BnTarget {
    BnCellLocation ground;
    int polygon; /* or -1 if it is off the navmesh */
} BnTarget;

typedef struct BnExplanation {
    BnBlocker blocker;
    BnLocation last; /* how far the agent gets on the way there; its polygon is -1 for nowhere */
} BnExplanation;

/* Explains why there is no route between two places, each given as ground and as it lies on the
 * navmesh, if it does. */
BnExplanation bn_explain_route(const BnNavmesh *navmesh, const BnBottleneckGraph *graph,
                               const BnCellLocation ground[2], const BnLocation locations[2],
                               BnArena *scratch);

/* Likewise, but the blocker is BN_REASON_SEARCH_LIMIT if a search would pass `max_steps`. */
BnExplanation bn_explain_route_within(const BnNavmesh *navmesh, const BnBottleneckGraph *graph,
                                      const BnCellLocation ground[2], const BnLocation locations[2],
                                      int max_steps, BnArena *scratch);

/* The search that all the targets of one origin share. See bn_minimax_new. */
BnMinimax *bn_forward_search_new(const BnOrigin *origin, BnArena *arena, BnArena *scratch);

/* The blocker of whichever target comes nearest to being reached, whose index is put in `chosen`.
 * It does not depend on how far `forward` has run. */
BnBlocker bn_find_blocker(const BnOrigin *origin, BnMinimax *forward, const BnTarget *targets,
                          int count, int *chosen, BnArena *scratch);
