/* The whole visibility graph, as directed adjacency lists. */
#pragma once

#include "base/cancel.h"
#include "base/heap.h"
#include "route/search/visibility.h"

typedef struct BnGraph {
    int n_nodes;
    int *first; /* the edges from node i are from this at i up to this at i + 1 */
    BN_LIST(BnVisEdge) edges;
} BnGraph;

BnGraph bn_graph_reversed(const BnGraph *graph, BnArena *arena);

/* Dijkstra's search, a node at a time. It lives and grows in `arena`. */
typedef struct BnExpansion {
    float *costs;
    int *parents; /* -1 for the source */
    bool *settled;
    BN_LIST(int) reached;
    BnHeap queue;
    BnArena *arena;
} BnExpansion;

BnExpansion bn_expansion_new(int n_nodes, BnArena *arena);
void bn_expansion_start(BnExpansion *expansion, int source);

/* The cheapest node that is not yet settled, or -1. */
int bn_expansion_next(BnExpansion *expansion);
void bn_expansion_spread(BnExpansion *expansion, const BnGraph *graph, int node);
