/* The members of a navigator. Callers change them in navigator.c, rounds in scheduler.c. */
#pragma once

#include "base/work.h"
#include "navigator/build/engine.h"
#include "navigator/error.h"
#include "navigator/live/change_queue.h"
#include "navigator/live/navigator.h"

#define BN_NEVER G_MAXINT64

struct BnNavigator {
    BnNavigatorOptions options;
    BnEngine *engine;               /* only for the thread that runs rounds */
    GThread *worker;                /* NULL if it is stepped */
    BnWork *round_work, *idle_work; /* NULL unless it is; only for `stepping` */
    _Atomic gint64 game_time;       /* likewise: the sum of its steps, in microseconds */
    atomic_bool is_cancelled;
    atomic_int thousandths_done;
    _Atomic gint64 next_round; /* when one is due, which is also when idle work must stop */

    GMutex lock; /* guards all below */
    GCond wake, round_ended;
    GThread *stepping; /* the worker, or the thread that is in a step, or NULL */
    bool is_enabled, is_closing, has_garbage;
    gint64 next_move, next_idle_work; /* the earliest time for each */
    GError *failure;                  /* of the last round */
    bool is_failure_reported;         /* by a step */
    atomic_uint n_rounds;             /* that have begun */

    BnChangeQueue queue;
    BnFocus focus;
    bool has_work;        /* to measure, besides what is in the queue */
    bool is_behind;       /* the last round that measured did not succeed */
    GHashTable *in_round; /* the ids in the running round: another change to one cancels it */
    BnGround *ground;
    uint64_t shown_commit;
    double ready;

    /* The client's latest states: one that any round may publish, and one that must appear together
     * with `held_commit`. Either may be NULL. */
    void *state, *held_state;
    uint64_t held_commit;
    /* Requests for a round are numbered from 1. A round serves those made before it began. */
    uint64_t last_request, served_request;
    bool has_request; /* that no round has tried to serve */
};

static inline gint64 bn_navigator_now(const BnNavigator *self) {
    return self->options.is_stepped ? self->game_time : g_get_monotonic_time();
}

/* ---- From scheduler.c. Call these with the lock held. ---- */

/* Call it after each change that can make a round due. */
void bn_navigator_reschedule(BnNavigator *self);

bool bn_navigator_moves_are_due(const BnNavigator *self);

/* Stores a reference that it takes, which may be NULL, and releases the one that was there. */
void bn_navigator_replace_state(const BnNavigator *self, void **slot, void *state);

/* Sets the idle work to begin after a pause. */
void bn_navigator_schedule_idle_work(BnNavigator *self);

/* These three release the lock while they work. The last calls the client, if it has asked. */
void bn_navigator_run_round(BnNavigator *self);
void bn_navigator_run_idle_work(BnNavigator *self);
void bn_navigator_collect(BnNavigator *self);

/* ---- From stepper.c, for a navigator that is stepped ---- */

bool bn_stepper_init(BnNavigator *self, GError **error);
void bn_stepper_clear(BnNavigator *self); /* once it is closing: ends the work that is under way */

/* With the lock held, while no thread is stepping. Works on rounds for a short while, and holds
 * back no move. */
void bn_stepper_work_for_wait(BnNavigator *self);

/* ---- From worker.c ---- */

/* The thread function. Returns NULL once the navigator is closing. */
void *bn_navigator_work(void *navigator);
