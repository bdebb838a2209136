/* Fork and join: each loop starts its threads, which take jobs from an atomic counter. */
#include "base/parallel.h"

#include <glib.h>

enum { MAX_WORKERS = 256, ITEMS_PER_JOB = 64 };

typedef struct Loop {
    BnParallel *parallel;
    BnJob *job;
    void *context;
    int n_jobs;
    double fraction;
    atomic_int next, finished;
} Loop;

typedef struct Thread {
    Loop *loop;
    BnWorker *worker;
    GThread *handle;
} Thread;

void bn_parallel_init(BnParallel *parallel, int threads, BnCancelToken cancel,
                      BnProgress progress) {
    int wanted = threads > 0 ? threads : (int)g_get_num_processors();
    *parallel =
        (BnParallel){.n_workers = MIN(wanted, MAX_WORKERS), .cancel = cancel, .progress = progress};
    parallel->workers = g_new0(BnWorker, parallel->n_workers);
    for (int i = 0; i < parallel->n_workers; i++) parallel->workers[i].index = i;
}

void bn_parallel_clear(BnParallel *parallel) {
    for (int i = 0; i < parallel->n_workers; i++) {
        bn_arena_free(&parallel->workers[i].results);
        bn_arena_free(&parallel->workers[i].lasting);
        bn_arena_free(&parallel->workers[i].scratch);
    }
    g_free(parallel->workers);
}

void bn_parallel_reset(BnParallel *parallel) {
    parallel->done = 0;
    parallel->stopped = parallel->out_of_memory = false;
    for (int i = 0; i < parallel->n_workers; i++) {
        bn_arena_reset(&parallel->workers[i].lasting);
        bn_arena_reset(&parallel->workers[i].scratch);
    }
}

static void take_jobs(void *context) {
    const Thread *thread = context;
    Loop *loop = thread->loop;
    BnParallel *parallel = loop->parallel;
    while (!bn_parallel_failed(parallel)) {
        int job = loop->next++;
        if (job >= loop->n_jobs) return;
        loop->job(loop->context, job, thread->worker);
        bn_arena_reset(&thread->worker->scratch);
        double done = parallel->done + loop->fraction * ++loop->finished / loop->n_jobs;
        bn_report_progress(parallel->progress, MIN(done, 1));
        if (bn_is_cancelled(parallel->cancel)) parallel->stopped = true;
    }
}

static void *run_thread(void *data) {
    Thread *thread = data;
    if (!bn_arena_try(take_jobs, thread)) thread->loop->parallel->out_of_memory = true;
    return NULL;
}

void bn_parallel_for(BnParallel *parallel, BnJob *job, void *context, int n_jobs, double fraction) {
    Loop loop = {parallel, job, context, n_jobs, fraction, 0, 0};
    Thread threads[MAX_WORKERS];
    int n_threads = CLAMP(n_jobs, 1, parallel->n_workers);
    /* A thread that cannot be started only leaves more to the others. */
    for (int i = 1; i < n_threads; i++) {
        threads[i] = (Thread){&loop, &parallel->workers[i], NULL};
        threads[i].handle = g_thread_try_new("brushnav", run_thread, &threads[i], NULL);
    }
    run_thread(&(Thread){&loop, &parallel->workers[0], NULL});
    for (int i = 1; i < n_threads; i++)
        if (threads[i].handle) g_thread_join(threads[i].handle);
    parallel->done += fraction;
}

typedef struct Items {
    BnItemWork *work;
    void *context;
    int count;
} Items;

static void work_on_items(void *context, int job, BnWorker *worker) {
    const Items *items = context;
    int end = MIN((job + 1) * ITEMS_PER_JOB, items->count);
    for (int item = job * ITEMS_PER_JOB; item < end; item++) {
        BnArenaMark mark = bn_arena_mark(&worker->scratch);
        items->work(items->context, item, &worker->results, &worker->scratch);
        bn_arena_rewind(&worker->scratch, mark);
    }
}

void bn_parallel_for_items(BnParallel *parallel, BnItemWork *work, void *context, int n_items) {
    bn_parallel_for(parallel, work_on_items, &(Items){work, context, n_items},
                    (n_items + ITEMS_PER_JOB - 1) / ITEMS_PER_JOB, 0);
    if (bn_parallel_failed(parallel)) bn_arena_unwind();
}
