/* What corridors ask of a pathfinder. */
#pragma once

#include "crowd/pathfinder.h"
#include "navigator/router/search_graph.h"

enum { BN_N_QUEUED_SEARCHES = 4 };

typedef struct BnQueuedSearch {
    uint64_t ticket; /* of the corridor that asked for it, or 0 if it is free */
    BnSearcher *searcher;
    const BnSearchGraph *graph;
    BnRouter *router;
    bool is_done, is_stepping;
    uint64_t last_asked; /* the value of `n_calls` then */
} BnQueuedSearch;

struct BnPathfinder {
    BnRouterRelease *release;
    void *user;
    BnSearcher *local; /* for searches that end within a call */
    BnQueuedSearch queue[BN_N_QUEUED_SEARCHES];
    uint64_t n_calls;
    BnArena arena, scratch;
};

/* A corridor's place in the queue. Starts zeroed. Neither side points to the other, so either may
 * be freed first. */
typedef struct BnSearchTicket {
    uint64_t number; /* 0 while it has no search */
    int n_waits;     /* calls without a place, since `waiting_since` */
    uint64_t waiting_since;
} BnSearchTicket;

/* Begins each update. */
void bn_pathfinder_enter(BnPathfinder *pathfinder);

/* The ticket's search, or NULL. */
BnQueuedSearch *bn_pathfinder_find(BnPathfinder *pathfinder, BnSearchTicket *ticket);

/* NULL if the queue is full. Half of it is kept for urgent searches. */
BnQueuedSearch *bn_pathfinder_ask(BnPathfinder *pathfinder, BnSearchTicket *ticket,
                                  BnRouter *router, BnSearchRequest request, bool is_urgent);

/* Spends a budget on the searches up to and including `own`, or on all if that is NULL. */
void bn_pathfinder_work(BnPathfinder *pathfinder, const BnQueuedSearch *own, int *budget);

/* Frees the search's place. */
void bn_pathfinder_end(BnPathfinder *pathfinder, BnQueuedSearch *search);
