/* GLib locks and counts references with its own atomics, which ThreadSanitizer cannot see. The
 * linker sends those calls through here, to tell it. */
#include <glib.h>

/* Declared here, since the linter comes without the sanitizers' headers. */
void tsan_acquire(void *address) __asm__("__tsan_acquire");
void tsan_release(void *address) __asm__("__tsan_release");

#define WRAP(Result, name, ...)                                                                    \
    Result real_##name(__VA_ARGS__) __asm__("__real_" #name);                                      \
    Result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                      \
    Result wrap_##name(__VA_ARGS__)

WRAP(void, g_mutex_lock, GMutex *mutex) {
    real_g_mutex_lock(mutex);
    tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex) {
    tsan_release(mutex);
    real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *cond, GMutex *mutex) {
    tsan_release(mutex);
    real_g_cond_wait(cond, mutex);
    tsan_acquire(mutex);
}

WRAP(gboolean, g_cond_wait_until, GCond *cond, GMutex *mutex, gint64 end) {
    tsan_release(mutex);
    gboolean signalled = real_g_cond_wait_until(cond, mutex, end);
    tsan_acquire(mutex);
    return signalled;
}

static _Thread_local GDestroyNotify clear_next;

static void clear_last(void *box) {
    tsan_acquire(box);
    if (clear_next) clear_next(box);
}

WRAP(void, g_atomic_rc_box_release_full, void *box, GDestroyNotify clear) {
    tsan_release(box);
    clear_next = clear;
    real_g_atomic_rc_box_release_full(box, clear_last);
}
