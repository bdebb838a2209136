/* Finds the corridor of the cheapest route between two locations. */
#pragma once

#include "route/search/corridor.h"
#include "route/search/dead_ends.h"

/* Working memory for one search after another, on one thread at a time. It lives and grows in
 * `arena`, and cannot be used again after that has run out of memory. */
typedef struct BnSearcher BnSearcher;
BnSearcher *bn_searcher_new(const BnNavmesh *navmesh, BnCutTree tree, BnArena *arena);

typedef struct BnSearchResult {
    BnCorridor corridor; /* empty if none was found */
    bool gave_up;
    BnLocation nearest; /* if it gave up: as near to the goal as it came */
} BnSearchResult;

/* The goal must be connected to the start. Gives up rather than enter more than `max_nodes`
 * polygons that are out of sight of the start, unless that is 0. The corridor lives in `scratch`.
 */
BnSearchResult bn_search(BnSearcher *searcher, BnLocation start, BnLocation goal, int max_nodes,
                         BnArena *scratch);
