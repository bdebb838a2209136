/* The thread that steps a navigator whenever it has something to do. */
#include "navigator/live/navigator_private.h"

/* False if it is time to close. */
static bool sleep_until_due(BnNavigator *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    while (!self->is_closing) {
        gint64 next = bn_navigator_next_step(self);
        if (next <= g_get_monotonic_time()) return true;
        if (next == BN_NEVER)
            g_cond_wait(&self->wake, &self->lock);
        else
            g_cond_wait_until(&self->wake, &self->lock, next);
    }
    return false;
}

void *bn_navigator_work(void *navigator) {
    while (sleep_until_due(navigator)) bn_navigator_step(navigator);
    return NULL;
}
