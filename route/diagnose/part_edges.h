/* The last stage of the bottleneck graph: its edges. Each is listed with both of its parts, and is
 * rated in both directions, so that a search can run from either end. */
#pragma once

#include "route/diagnose/parts.h"

typedef enum BnEdgeDirection { BN_OUTWARD, BN_INWARD } BnEdgeDirection;

typedef struct BnPartEdge {
    BnSegment segment; /* on the outline of `from`; `a` is on the right as one leaves */
    double ratios[2];  /* by BnEdgeDirection: of the violation in crossing it */
    BnBlockRef cell;   /* that `to` is a part of */
    int from, to;
    int crossing; /* among those of the relaxed cell, or -1 if both parts are of one cell */
} BnPartEdge;

/* Part i has the edges from first[i] up to first[i + 1]. */
typedef struct BnPartEdges {
    const BnPartEdge *at;
    const int *first;
    int n_parts;
} BnPartEdges;

const BnPartEdges *bn_part_edges(const BnBottleneckGraph *graph, int cell, BnArena *scratch);

/* The violation in crossing one of a cell's edges, and where it is. */
BnBlocker bn_part_edge_blocker(const BnBottleneckGraph *graph, int cell, const BnPartEdge *edge,
                               BnEdgeDirection direction, BnArena *scratch);

/* Makes all of the graph that is not made yet. False if it was cancelled first. */
bool bn_make_all_part_edges(const BnBottleneckGraph *graph, BnCancelToken cancel, BnArena *scratch);
