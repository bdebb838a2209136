/* A ledge: a straight run of open edges, with the rounded corner that may follow it. It goes on
 * across polygons, steps and blocks, so it is the same however those happen to divide it. Every
 * open edge is part of one ledge. */
#pragma once

#include "route/links/open_edges.h"

typedef struct BnLedgeEdge {
    BnBlockRef ref;
    double start; /* u along the ledge */
} BnLedgeEdge;

typedef struct BnLedge {
    BN_LIST(BnLedgeEdge) edges;
    double length, straight_length;
} BnLedge;

/* Whether a ledge starts with this edge. That depends on the navmesh within bn_ledge_margin. */
bool bn_starts_ledge(const BnNavmesh *navmesh, const BnBlockResults *edges, BnBlockRef edge);

static inline double bn_ledge_margin(const BnAgentSpace *agent) {
    return 3 * agent->profile.width + 1;
}

BnLedge bn_trace_ledge(const BnNavmesh *navmesh, const BnBlockResults *edges, BnBlockRef first,
                       BnArena *arena);
