/* A short queue of sliced searches. Every corridor that waits lends its budget to the oldest. */
#include <stdatomic.h>

#include "crowd/pathfinder_private.h"

enum {
    /* A search has been abandoned if nobody asked after it while another corridor waited so often,
     * or in so many calls of any kind. */
    MAX_WAITS = 8,
    MAX_IDLE_CALLS = 1 << 15,
};

BnPathfinder *bn_pathfinder_new(BnRouterRelease *release, void *user) {
    BnPathfinder *pathfinder = g_new0(BnPathfinder, 1);
    pathfinder->release = release;
    pathfinder->user = user;
    return pathfinder;
}

void bn_pathfinder_end(BnPathfinder *pathfinder, BnQueuedSearch *search) {
    if (!search->ticket) return;
    if (pathfinder->release)
        pathfinder->release(search->router, pathfinder->user);
    else
        bn_router_unref(search->router);
    *search = (BnQueuedSearch){.searcher = search->searcher};
}

void bn_pathfinder_free(BnPathfinder *pathfinder) {
    if (!pathfinder) return;
    for (int i = 0; i < BN_N_QUEUED_SEARCHES; i++)
        bn_pathfinder_end(pathfinder, &pathfinder->queue[i]);
    bn_arena_free(&pathfinder->arena);
    bn_arena_free(&pathfinder->scratch);
    g_free(pathfinder);
}

void bn_pathfinder_enter(BnPathfinder *pathfinder) {
    bn_arena_reset(&pathfinder->scratch);
    if (!pathfinder->local) pathfinder->local = bn_searcher_new(&pathfinder->arena);
    pathfinder->n_calls++;
    for (int i = 0; i < BN_N_QUEUED_SEARCHES; i++) {
        BnQueuedSearch *search = &pathfinder->queue[i];
        /* One that is still stepping ran out of memory. */
        if (search->is_stepping || search->last_asked + MAX_IDLE_CALLS < pathfinder->n_calls)
            bn_pathfinder_end(pathfinder, search);
    }
}

BnQueuedSearch *bn_pathfinder_find(BnPathfinder *pathfinder, BnSearchTicket *ticket) {
    for (int i = 0; ticket->number && i < BN_N_QUEUED_SEARCHES; i++) {
        BnQueuedSearch *search = &pathfinder->queue[i];
        if (search->ticket != ticket->number) continue;
        search->last_asked = pathfinder->n_calls;
        return search;
    }
    ticket->number = 0;
    return NULL;
}

static BnQueuedSearch *free_place(BnPathfinder *pathfinder, BnSearchTicket *ticket, int n_places) {
    if (!ticket->n_waits++) ticket->waiting_since = pathfinder->n_calls;
    bool has_waited = ticket->n_waits > MAX_WAITS;
    if (has_waited) ticket->n_waits = 0;
    for (int i = 0; i < n_places; i++) {
        BnQueuedSearch *search = &pathfinder->queue[i];
        if (has_waited && search->last_asked < ticket->waiting_since)
            bn_pathfinder_end(pathfinder, search);
        if (!search->ticket) return search;
    }
    return NULL;
}

BnQueuedSearch *bn_pathfinder_ask(BnPathfinder *pathfinder, BnSearchTicket *ticket,
                                  BnRouter *router, BnSearchRequest request, bool is_urgent) {
    /* Shared, since a corridor may go from one pathfinder to another. */
    static _Atomic uint64_t last_ticket;
    BnQueuedSearch *search =
        free_place(pathfinder, ticket, is_urgent ? BN_N_QUEUED_SEARCHES : BN_N_QUEUED_SEARCHES / 2);
    if (!search) return NULL;
    if (!search->searcher) search->searcher = bn_searcher_new(&pathfinder->arena);
    search->graph = bn_router_search_graph(router, NULL);
    bn_search_begin(search->searcher, search->graph, request);
    search->router = bn_router_ref(router);
    *ticket = (BnSearchTicket){.number = ++last_ticket};
    search->ticket = ticket->number;
    search->last_asked = pathfinder->n_calls;
    return search;
}

static BnQueuedSearch *oldest_running(BnPathfinder *pathfinder) {
    BnQueuedSearch *oldest = NULL;
    for (int i = 0; i < BN_N_QUEUED_SEARCHES; i++) {
        BnQueuedSearch *search = &pathfinder->queue[i];
        if (search->ticket && !search->is_done && (!oldest || search->ticket < oldest->ticket))
            oldest = search;
    }
    return oldest;
}

void bn_pathfinder_work(BnPathfinder *pathfinder, const BnQueuedSearch *own, int *budget) {
    while (*budget > 0 && !(own && own->is_done)) {
        BnQueuedSearch *search = oldest_running(pathfinder);
        if (!search) return;
        search->is_stepping = true;
        search->is_done = bn_search_step(search->searcher, budget) != BN_SEARCH_RUNNING;
        search->is_stepping = false;
    }
}
