#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): glibc's own switch */

#include "base/thread.h"

#include <sched.h>

#if defined(__GLIBC__) && defined(__linux__)

/* Linux often queues a new thread behind the one that made it, for as long as a stage lasts. */
static void start_elsewhere(pthread_attr_t *attributes) {
    cpu_set_t allowed;
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) || CPU_COUNT(&allowed) < 2)
        return;
    CPU_CLR(here, &allowed);
    pthread_attr_setaffinity_np(attributes, sizeof allowed, &allowed);
}

static void run_anywhere(pthread_t starter) {
    cpu_set_t allowed;
    if (!pthread_getaffinity_np(starter, sizeof allowed, &allowed))
        sched_setaffinity(0, sizeof allowed, &allowed);
}

#else

static void start_elsewhere(pthread_attr_t *attributes) {
    (void)attributes;
}

static void run_anywhere(pthread_t starter) {
    (void)starter;
}

#endif

static void *run(void *data) {
    BnThread *thread = data;
    run_anywhere(thread->starter);
    thread->work(thread->user);
    return NULL;
}

bool bn_thread_start(BnThread *thread, void (*work)(void *user), void *user) {
    *thread = (BnThread){.work = work, .user = user, .starter = pthread_self()};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes)) return false;
    start_elsewhere(&attributes);
    thread->runs = !pthread_create(&thread->handle, &attributes, run, thread) ||
                   !pthread_create(&thread->handle, NULL, run, thread);
    pthread_attr_destroy(&attributes);
    return thread->runs;
}

void bn_thread_join(BnThread *thread) {
    if (thread->runs) pthread_join(thread->handle, NULL);
    thread->runs = false;
}
