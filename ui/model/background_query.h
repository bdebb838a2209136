/* Keeps the answer to one kind of query, such as a route, up to date with the build and the
 * profiles. Main thread only.
 *
 * The work runs on a worker thread, one run at a time. Changes made meanwhile are coalesced into
 * the next run, so a drag shows answers as it goes and ends on the right one.
 *
 * Signal: "answered", when the answer or the status has changed. */
#pragma once

#include "ui/model/view_state.h"

/* One run of a query. It is the first member of each kind's own struct, which holds the inputs and
 * then the results. */
typedef struct BnQuery {
    BnBuildJob *job;
    BnAgent *agents; /* a copy of the draft */
    int n_agents;
    const BnAgent *agent; /* the chosen one */
    BnRouterOptions options;
    GCancellable *cancellable;
    GError *error;
} BnQuery;

typedef struct BnQueryKind {
    size_t size; /* of its struct, which starts zeroed */
    /* On the main thread: copies in what the work needs. False if there is nothing to ask. May be
     * NULL. */
    bool (*prepare)(void *query, void *owner);
    void (*work)(void *query); /* on the worker thread */
    void (*clear)(void *query);
    bool covers_all_agents; /* if so, choosing another agent does not run it again */
    bool cancel_when_stale; /* for slow work: an outdated run is cancelled instead of waited for */
    bool follows_drags;     /* it needs only routers, the map and the game, so no finished build */
    /* For work that would slow a drag: any build cancels it, and it starts again once no build or
     * drag is under way. The last answer stays meanwhile. It needs `cancel_when_stale`. */
    bool yields_to_builds;
} BnQueryKind;

#define BN_TYPE_BACKGROUND_QUERY (bn_background_query_get_type())
G_DECLARE_FINAL_TYPE(BnBackgroundQuery, bn_background_query, BN, BACKGROUND_QUERY, GObject)

/* `view_state` and `owner` must last until the navigation has stopped. */
BnBackgroundQuery *bn_background_query_new(BnViewState *view_state, const BnQueryKind *kind,
                                           void *owner);

/* Runs the query again. Call it after a change to something that `prepare` reads. */
void bn_background_query_refresh(BnBackgroundQuery *self);

/* The kind's struct from the last run, or NULL if that failed or there was nothing to ask. */
const void *bn_background_query_answer(const BnBackgroundQuery *self);

/* "Working…" while a run is slow, the error if the last run failed, or else NULL. */
const char *bn_background_query_status(const BnBackgroundQuery *self);

bool bn_background_query_is_slow(const BnBackgroundQuery *self);

/* Whether no run is under way or due. */
bool bn_background_query_is_current(const BnBackgroundQuery *self);

/* Cancels the run and drops the answer, until the next refresh. */
void bn_background_query_stop(BnBackgroundQuery *self);

/* For `work`: a new reference to the agent's router, or NULL with the query's error set. */
BnRouter *bn_query_router(BnQuery *query, const BnAgent *agent);
