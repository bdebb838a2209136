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

typedef struct BnInquiryKind {
    size_t size; /* of its struct, which starts zeroed */
    /* Copies in what the work needs. False if there is nothing to ask. */
    bool (*pose)(void *query, void *owner);
    void (*work)(void *query); /* on the other thread */
    void (*clear)(void *query);
    bool is_of_every_agent; /* so choosing another changes nothing */
    bool is_long;           /* so a query that is out of date is stopped, not waited for */
} BnInquiryKind;

#define BN_TYPE_INQUIRY (bn_inquiry_get_type())
G_DECLARE_FINAL_TYPE(BnInquiry, bn_inquiry, BN, INQUIRY, GObject)

/* `view_state` and `owner` must last until the navigation has stopped. */
BnInquiry *bn_inquiry_new(BnViewState *view_state, const BnInquiryKind *kind, void *owner);

/* Asks again, after a change to something that `pose` reads. */
void bn_inquiry_renew(BnInquiry *self);

/* The last query to succeed, or NULL. */
const void *bn_inquiry_answer(const BnInquiry *self);

/* Why the answer is missing or out of date, if that is worth saying; or else NULL. */
const char *bn_inquiry_status(const BnInquiry *self);

/* For `work`: a new reference, or NULL with the query's error set. */
BnRouter *bn_query_router(BnQuery *query, const BnAgent *agent);
