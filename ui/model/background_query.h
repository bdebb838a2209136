/* Keeps the answer to one kind of question up to date with the build and the profiles.
 *
 * The work is done on another thread, one query at a time. Whatever changes meanwhile is taken up
 * by the next, so a drag shows answers all along and ends on the right one. Main thread only.
 *
 * Signal: "answered", when `answer` or the status has changed. */
#pragma once

#include "ui/model/view_state.h"

/* The first member of each kind's own struct, which holds the question and then its answer. */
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
    /* Copies in what the work needs. False if there is nothing to ask. */
    bool (*prepare)(void *query, void *owner);
    void (*work)(void *query); /* on the other thread */
    void (*clear)(void *query);
    bool covers_all_agents; /* so choosing another changes nothing */
    bool cancel_when_stale; /* so a query that is out of date is stopped, not waited for */
} BnQueryKind;

#define BN_TYPE_BACKGROUND_QUERY (bn_background_query_get_type())
G_DECLARE_FINAL_TYPE(BnBackgroundQuery, bn_background_query, BN, BACKGROUND_QUERY, GObject)

/* `view_state` and `owner` must last until the navigation has stopped. */
BnBackgroundQuery *bn_background_query_new(BnViewState *view_state, const BnQueryKind *kind,
                                           void *owner);

/* Asks again, after a change to something that `prepare` reads. */
void bn_background_query_refresh(BnBackgroundQuery *self);

/* The last query to succeed, or NULL. */
const void *bn_background_query_answer(const BnBackgroundQuery *self);

/* Why the answer is missing or out of date, if that is worth saying; or else NULL. */
const char *bn_background_query_status(const BnBackgroundQuery *self);

/* For `work`: a new reference, or NULL with the query's error set. */
BnRouter *bn_query_router(BnQuery *query, const BnAgent *agent);
