/* The thread that runs a navigator's rounds and idle work whenever they are due. */
#include "navigator/live/navigator_private.h"

static void sleep_until_due(BnNavigator *self) {
    gint64 next_round = self->next_round, next = MIN(next_round, self->next_idle_work);
    if (next == BN_NEVER)
        g_cond_wait(&self->wake, &self->lock);
    else
        g_cond_wait_until(&self->wake, &self->lock, next);
}

void *bn_navigator_work(void *navigator) {
    BnNavigator *self = navigator;
    g_mutex_lock(&self->lock);
    self->stepping = g_thread_self();
    while (!self->is_closing) {
        gint64 now = g_get_monotonic_time();
        if (self->has_garbage)
            bn_navigator_collect(self);
        else if (self->next_round <= now)
            bn_navigator_run_round(self);
        else if (self->next_idle_work <= now)
            bn_navigator_run_idle_work(self);
        else
            sleep_until_due(self);
    }
    g_mutex_unlock(&self->lock);
    return NULL;
}
