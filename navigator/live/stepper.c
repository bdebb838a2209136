/* Runs a stepped navigator's rounds, and its idle work, on the caller's thread and within a budget.
 * Each has a coroutine of its own, and idle work gets only what rounds leave. So queries, which
 * decide how much idle work there is, never decide when a round ends. */
#include "navigator/live/navigator_private.h"

static void run_round(void *navigator) {
    BnNavigator *self = navigator;
    g_mutex_lock(&self->lock);
    bn_navigator_run_round(self);
    g_mutex_unlock(&self->lock);
}

static void run_idle_work(void *navigator) {
    BnNavigator *self = navigator;
    g_mutex_lock(&self->lock);
    bn_navigator_run_idle_work(self);
    g_mutex_unlock(&self->lock);
}

bool bn_stepper_init(BnNavigator *self, GError **error) {
    self->round_work = bn_work_new();
    self->idle_work = bn_work_new();
    if (self->round_work && self->idle_work) return true;
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY, "out of memory");
    return false;
}

static void finish_and_free(BnWork *work) {
    if (work && bn_work_is_under_way(work)) bn_work_resume(work, INT64_MAX);
    bn_work_free(work);
}

void bn_stepper_clear(BnNavigator *self) {
    finish_and_free(self->round_work);
    finish_and_free(self->idle_work);
}

/* Releases the lock while it works. Returns what is left of the budget. */
static int64_t spend_on(BnNavigator *self, BnWork *work, void (*run)(void *), int64_t budget) {
    if (!bn_work_is_under_way(work)) bn_work_begin(work, run, self);
    g_mutex_unlock(&self->lock);
    int64_t left = bn_work_resume(work, budget);
    g_mutex_lock(&self->lock);
    return left;
}

static bool has_round(const BnNavigator *self) {
    return bn_work_is_under_way(self->round_work) || self->next_round <= self->game_time;
}

static bool has_idle_work(const BnNavigator *self) {
    return bn_work_is_under_way(self->idle_work) || self->next_idle_work <= self->game_time;
}

static void begin_step(BnNavigator *self) {
    self->stepping = g_thread_self();
    bn_navigator_collect(self);
}

static void end_step(BnNavigator *self) {
    self->stepping = NULL;
    g_cond_broadcast(&self->round_ended);
}

void bn_stepper_work_for_wait(BnNavigator *self) {
    enum { BUDGET = 20000 };
    begin_step(self);
    if (!has_round(self) && self->next_round != BN_NEVER) {
        self->next_move = 0;
        bn_navigator_reschedule(self);
    }
    if (has_round(self)) spend_on(self, self->round_work, run_round, BUDGET);
    end_step(self);
}

static bool report_failure(BnNavigator *self, GError **error) {
    bool is_new = self->failure && !self->is_failure_reported;
    self->is_failure_reported = true;
    if (is_new) g_propagate_error(error, g_error_copy(self->failure));
    return is_new;
}

BnStepResult bn_navigator_step(BnNavigator *navigator, double seconds, int64_t budget,
                               GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&navigator->lock);
    if (navigator->stepping == g_thread_self()) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                    "a world cannot be stepped from its own callback");
        return BN_STEP_FAILED;
    }
    while (navigator->stepping) g_cond_wait(&navigator->round_ended, &navigator->lock);
    navigator->game_time += llround(seconds * G_TIME_SPAN_SECOND);
    begin_step(navigator);
    while (budget > 0 && has_round(navigator))
        budget = spend_on(navigator, navigator->round_work, run_round, budget);
    if (budget > 0 && has_idle_work(navigator))
        spend_on(navigator, navigator->idle_work, run_idle_work, budget);
    end_step(navigator);
    if (report_failure(navigator, error)) return BN_STEP_FAILED;
    bool is_behind = has_round(navigator) || navigator->next_round != BN_NEVER;
    return is_behind ? BN_STEP_BEHIND : BN_STEP_CURRENT;
}
