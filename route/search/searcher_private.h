/* The working memory of a search, and its estimates. */
#pragma once

#include "base/heap.h"
#include "route/search/labels.h"
#include "route/search/search.h"

/* How nearly a search finds the cheapest route. Slacks are fractions of the route's cost. */
typedef struct BnAccuracy {
    bool is_quick;       /* a short portal edge keeps one label, and slopes only add a surcharge */
    double slack;        /* by which a label must beat another */
    double bridge_slack; /* likewise at a bridge, where few labels come near their bound */
    double weight;       /* of the estimate */
    double coarseness;   /* of the samples where cost changes */
} BnAccuracy;

/* Each is an index plus 1, or 0. A state that an earlier search left counts as all 0. */
typedef struct BnPortalState {
    unsigned search;
    int latest;  /* label across it */
    int inbound; /* the first label that was expanded after crossing it the other way */
    int samples; /* the first of their entries in `best` */
} BnPortalState;

typedef struct BnLinkState {
    unsigned search;
    int best; /* its cheapest label */
} BnLinkState;

struct BnSearcher {
    const BnNavmesh *navmesh;
    BnAccuracy accuracy;
    BN_LIST(BnLabel) labels;
    BN_LIST(BnTreeVertex) tree;
    BnHeap queue;
    BnPassable passable;
    BN_LIST(const BnPortalEdge *) exits;
    BnPortalState *portals;
    BnLinkState *links;
    int portal_capacity, link_capacity;
    unsigned search;
    BN_LIST(int) best; /* for each sample that has been reached: its cheapest label, plus 1 */
    BnArena *arena;

    BnSearchRequest request;
    BnSearchStatus status;
    int stage; /* -1 while the dead ends are being found */
    /* Of the first `n_compared` labels, the one whose polygon comes nearest to the goal. */
    int nearest, n_compared;
    double nearest_distance, nearest_cost;
    BnVec2 nearest_at;

    BnVec2 goal;
    BnBlockRef goal_polygon;
    const BnPortalEdge *bridge; /* that this stage ends at, or NULL */

    double rate;           /* the estimate's cost for each unit */
    double teleport_bound; /* the least cost from any teleport's entry to the goal */
    double cost_spacing;   /* u between samples where cost changes */
    double least_cost;     /* no route costs less, as far as the search has got */
    double goal_cost;
    int64_t n_entered; /* polygons */
    int64_t n_nodes;   /* those that are out of sight of the start */
    int last;          /* the label that leads to the goal at that cost */
};

static inline BnPortalState *bn_portal_state(const BnSearcher *searcher, int slot,
                                             const BnPortalEdge *portal) {
    const BnNavBlock *block = &searcher->navmesh->blocks[slot];
    BnPortalState *state = &searcher->portals[block->first.portals + (portal - block->portals)];
    if (state->search != searcher->search) *state = (BnPortalState){.search = searcher->search};
    return state;
}

static inline double bn_estimate_from(const BnSearcher *searcher, BnVec2 at) {
    return bn_min(searcher->rate * bn_distance2(at, searcher->goal), searcher->teleport_bound);
}

/* The least that a route can cost from an apex, across a portal edge, to the goal. It reflects the
 * goal in the portal edge. */
BN_ALWAYS_INLINE double bn_estimate_across(const BnSearcher *searcher, BnVec2 apex, double cost,
                                           BnSegment portal) {
    BnVec2 along = bn_sub2(portal.b, portal.a), from = bn_sub2(apex, portal.a),
           goal = bn_sub2(searcher->goal, portal.a);
    double near = fabs(bn_cross2(along, from)), far = fabs(bn_cross2(along, goal));
    double fraction = (bn_dot2(along, from) * far + bn_dot2(along, goal) * near) /
                      ((near + far) * bn_dot2(along, along) + BN_TOL_ROUNDING);
    BnVec2 at = bn_scale2(along, bn_clamp(fraction, 0, 1));
    double least = searcher->navmesh->min_cost;
    double estimate = least * bn_distance2(from, at) + searcher->rate * bn_distance2(at, goal);
    if (cost == least && estimate <= searcher->teleport_bound) return estimate;
    double distance = bn_distance2(apex, bn_segment_nearest(portal, apex));
    return bn_min(estimate + (cost - least) * distance, cost * distance + searcher->teleport_bound);
}

/* ---- From expand.c ---- */

/* Queues the label that the search starts with. */
void bn_add_start(BnSearcher *searcher, BnLocation start);

/* Expands labels until none in the queue can beat `goal_cost`. False if `n_entered` came to
 * `max_entered` first, or `n_nodes` passed the request's limit. */
bool bn_expand_all(BnSearcher *searcher, int64_t max_entered);
