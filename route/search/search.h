/* Finds the corridor of the cheapest route between two locations. */
#pragma once

#include "route/search/corridor.h"
#include "route/search/dead_ends.h"

/* A navmesh as it is searched. */
typedef struct BnSearchGraph {
    const BnNavmesh *navmesh;
    BnCutTree tree;
    uint64_t serial; /* tells it from any other, even one that was at the same address; never 0 */
} BnSearchGraph;

/* Working memory for one search after another, on any navmesh, and on one thread at a time. It
 * lives and grows in `arena`. If that runs out of memory, only the search in hand is lost. */
typedef struct BnSearcher BnSearcher;
BnSearcher *bn_searcher_new(BnArena *arena);

/* Makes now what the first search on a navmesh of this size would. */
void bn_searcher_reserve(BnSearcher *searcher, const BnNavmesh *navmesh);

typedef struct BnSearchRequest {
    BnLocation start, goal; /* the goal's polygon may be -1 unless `connects` */
    /* Whether the goal is known to be connected to the start, which lets dead ends be left out. */
    bool connects;
    /* It ends once it has entered more polygons than this out of sight of the start, unless 0. */
    int max_nodes;
} BnSearchRequest;

typedef enum BnSearchStatus {
    BN_SEARCH_RUNNING,
    BN_SEARCH_FOUND,
    BN_SEARCH_EXHAUSTED, /* there is no route */
    BN_SEARCH_GAVE_UP,
} BnSearchStatus;

/* Takes no time. The navmesh must live until the search's result has been taken. */
void bn_search_begin(BnSearcher *searcher, const BnSearchGraph *graph, BnSearchRequest request);

/* Goes on until it has entered `budget` polygons, or a few more, and takes them from it. Finding
 * the dead ends counts too. How the steps are cut does not change the result. */
BnSearchStatus bn_search_step(BnSearcher *searcher, int *budget);

/* Like one step, after which it gives up. It leaves no dead end out if finding them would take most
 * of the budget. If `budget` is NULL there is none. */
BnSearchStatus bn_search_finish(BnSearcher *searcher, int *budget);

typedef struct BnSearchResult {
    BnCorridor corridor; /* never empty */
    BnLocation end;      /* the goal, or as near to it as the search has come */
    bool is_whole;       /* it ends at the goal, though a cheaper way may remain to be found */
} BnSearchResult;

/* The best so far. The corridor lives in `scratch`. */
BnSearchResult bn_search_result(BnSearcher *searcher, BnArena *scratch);
