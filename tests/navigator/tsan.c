/* GLib locks and counts references with its own atomics, which ThreadSanitizer cannot see. The
 * linker sends those calls through here, to tell it. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define WRAP(Result, name, ...)                                                                    \
    Result real_##name(__VA_ARGS__) __asm__("__real_" #name);                                      \
    Result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                      \
    Result wrap_##name(__VA_ARGS__)

WRAP(void, g_mutex_lock, GMutex *mutex) {
    real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex) {
    __tsan_release(mutex);
    real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *cond, GMutex *mutex) {
    __tsan_release(mutex);
    real_g_cond_wait(cond, mutex);
    __tsan_acquire(mutex);
}

WRAP(gboolean, g_cond_wait_until, GCond *cond, GMutex *mutex, gint64 end) {
    __tsan_release(mutex);
    gboolean signalled = real_g_cond_wait_until(cond, mutex, end);
    __tsan_acquire(mutex);
    return signalled;
}

static _Thread_local GDestroyNotify clear_next;

static void clear_last(void *box) {
    __tsan_acquire(box);
    if (clear_next) clear_next(box);
}

WRAP(void, g_atomic_rc_box_release_full, void *box, GDestroyNotify clear) {
    __tsan_release(box);
    clear_next = clear;
    real_g_atomic_rc_box_release_full(box, clear_last);
}
