/* Decides when a round is due, and runs one on the calling thread. A round takes the queued
 * changes, measures a complete new ground, and has the client publish it. It is cancelled if a
 * thing that it is measuring changes again. */
#include "navigator/live/navigator_private.h"

/* Idle work waits for a pause this long, so that a run of changes does it only once. */
enum { IDLE_DELAY = 20 * G_TIME_SPAN_MILLISECOND };

/* In units of work. It also ends a step whose callback keeps asking for rounds. */
enum { ROUND_COST = 10 };

typedef struct Round {
    GArray *changes; /* BnThingChange; NULL if the round measures nothing */
    BnFocus focus;
    uint64_t commit, request; /* the last that it takes in */
    void *state;              /* owned; may be NULL */
    bool has_held_state;
    GError *error;
} Round;

bool bn_navigator_moves_are_due(const BnNavigator *self) {
    return bn_change_queue_has_moves(&self->queue) && bn_navigator_now(self) >= self->next_move;
}

static gint64 next_measuring(const BnNavigator *self) {
    if (!self->is_enabled) return BN_NEVER;
    if (self->has_work || self->queue.urgent->len) return 0;
    return bn_change_queue_has_moves(&self->queue) ? self->next_move : BN_NEVER;
}

void bn_navigator_reschedule(BnNavigator *self) {
    gint64 next = self->has_request || self->is_closing ? 0 : next_measuring(self);
    if (atomic_exchange(&self->next_round, next) > next) g_cond_signal(&self->wake);
}

void bn_navigator_schedule_idle_work(BnNavigator *self) {
    if (self->options.client.work_while_idle)
        self->next_idle_work = bn_navigator_now(self) + IDLE_DELAY;
}

void bn_navigator_replace_state(const BnNavigator *self, void **slot, void *state) {
    if (*slot) g_atomic_rc_box_release_full(*slot, self->options.client.clear_state);
    *slot = state;
}

/* The round after a cancelled one cannot be cancelled, or a thing that keeps moving would never
 * show. Nor can a stepped one, which would waste the game's budget. */
static void take_changes(BnNavigator *self, Round *round) {
    bool with_moves = bn_navigator_moves_are_due(self);
    if (with_moves)
        self->next_move =
            bn_navigator_now(self) + (gint64)(self->options.move_interval * G_TIME_SPAN_SECOND);
    round->changes = bn_change_queue_take(&self->queue, with_moves, &round->commit);
    bool can_cancel = !self->is_cancelled && !self->options.is_stepped;
    for (guint i = 0; can_cancel && i < round->changes->len; i++)
        g_hash_table_add(self->in_round, &g_array_index(round->changes, BnThingChange, i).id);
    self->is_cancelled = self->is_closing;
    self->has_work = false;
    self->is_behind = true;
    self->thousandths_done = 0;
}

static Round start_round(BnNavigator *self) {
    Round round = {
        .focus = self->focus, .commit = self->shown_commit, .request = self->last_request};
    if ((self->is_enabled && self->is_behind) || next_measuring(self) <= bn_navigator_now(self))
        take_changes(self, &round);
    round.has_held_state = self->held_state && self->held_commit <= round.commit;
    void *state = round.has_held_state ? self->held_state : self->state;
    round.state = state ? g_atomic_rc_box_acquire(state) : NULL;
    self->has_request = false;
    self->n_rounds++;
    g_clear_error(&self->failure);
    bn_navigator_reschedule(self);
    return round;
}

/* Without the lock. Only this thread replaces `ground`. */
static void do_work(BnNavigator *self, Round *round) {
    BnEngine *engine = self->engine;
    for (guint i = 0; round->changes && i < round->changes->len; i++) {
        const BnThingChange *change = &g_array_index(round->changes, BnThingChange, i);
        if (self->options.client.apply)
            self->options.client.apply(change, self->options.user);
        else
            bn_change_apply(change, &engine->things);
    }
    if (round->changes && !bn_engine_update(engine, round->focus, &round->error)) return;
    if (self->options.client.publish)
        self->options.client.publish(round->changes ? engine->ground : self->ground, round->state,
                                     self->options.user, &round->error);
}

/* Returns the ground that was replaced, if any. */
static BnGround *show(BnNavigator *self, Round *round) {
    const BnEngine *engine = self->engine;
    self->shown_commit = round->commit;
    self->served_request = round->request;
    if (round->has_held_state)
        bn_navigator_replace_state(self, &self->state, g_steal_pointer(&round->state));
    if (self->held_state && self->held_commit <= self->shown_commit)
        bn_navigator_replace_state(self, &self->state, g_steal_pointer(&self->held_state));
    bn_navigator_schedule_idle_work(self);
    if (!round->changes) return NULL;
    self->is_behind = false;
    self->ready = engine->ready;
    self->has_work |= engine->n_waiting > 0;
    if (engine->ground == self->ground) return NULL;
    BnGround *replaced = self->ground;
    self->ground = bn_ground_ref(engine->ground);
    return replaced;
}

/* Likewise. */
static BnGround *end_round(BnNavigator *self, Round *round) {
    BnGround *replaced = round->error ? NULL : show(self, round);
    g_hash_table_remove_all(self->in_round);
    if (g_error_matches(round->error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED)) {
        g_clear_error(&round->error);
        self->has_work = true;
        self->has_request = self->served_request < self->last_request;
    } else {
        self->is_cancelled = false;
        self->failure = g_steal_pointer(&round->error);
        self->is_failure_reported = false;
    }
    bn_navigator_reschedule(self);
    return replaced;
}

void bn_navigator_run_round(BnNavigator *self) {
    Round round = start_round(self);
    g_mutex_unlock(&self->lock);
    bn_spend(ROUND_COST);
    do_work(self, &round);

    g_mutex_lock(&self->lock);
    BnGround *replaced = end_round(self, &round);
    g_mutex_unlock(&self->lock);
    g_cond_broadcast(&self->round_ended);

    if (replaced && self->options.changed) self->options.changed(self->options.user);
    bn_ground_unref(replaced);
    bn_navigator_replace_state(self, &round.state, NULL);
    g_clear_pointer(&round.changes, g_array_unref);
    g_mutex_lock(&self->lock);
}

typedef struct IdleWork {
    const BnNavigator *navigator;
    unsigned n_rounds; /* when it began; in a stepped navigator, rounds pass it */
    atomic_bool was_stopped;
} IdleWork;

static bool must_give_way(void *user) {
    IdleWork *work = user;
    const BnNavigator *self = work->navigator;
    if (self->n_rounds != work->n_rounds || self->next_round <= bn_navigator_now(self))
        work->was_stopped = true;
    return work->was_stopped;
}

void bn_navigator_run_idle_work(BnNavigator *self) {
    IdleWork work = {self, self->n_rounds, false};
    self->next_idle_work = BN_NEVER;
    g_mutex_unlock(&self->lock);
    self->options.client.work_while_idle((BnCancelToken){must_give_way, &work}, self->options.user);
    g_mutex_lock(&self->lock);
    if (work.was_stopped && self->next_idle_work == BN_NEVER) self->next_idle_work = 0;
}

void bn_navigator_collect(BnNavigator *self) {
    if (!self->has_garbage) return;
    self->has_garbage = false;
    g_mutex_unlock(&self->lock);
    self->options.client.collect(self->options.user);
    g_mutex_lock(&self->lock);
}
