/* Fork and join. Threads take jobs from an atomic counter, and sleep between loops: the scheduler
 * gives a woken thread an idle processor sooner than it does a new one. */
#include "base/parallel.h"

#include <glib.h>

#include "base/work.h"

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
    BnThreadPool *pool;
    BnWorker *worker;
    GThread *handle;
} Thread;

struct BnThreadPool {
    GMutex lock;
    GCond loop_opened, all_left;
    Loop *open; /* NULL once every job has been taken */
    unsigned n_loops;
    int n_in_loop, n_threads;
    bool ending;
    Thread threads[MAX_WORKERS];
};

typedef struct Turn {
    Loop *loop;
    BnWorker *worker;
} Turn;

static void free_pool(BnThreadPool *pool) {
    g_mutex_lock(&pool->lock);
    pool->ending = true;
    g_cond_broadcast(&pool->loop_opened);
    g_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->n_threads; i++) g_thread_join(pool->threads[i].handle);
    g_cond_clear(&pool->loop_opened);
    g_cond_clear(&pool->all_left);
    g_mutex_clear(&pool->lock);
    g_free(pool);
}

void bn_parallel_init(BnParallel *parallel, int threads, BnCancelToken cancel,
                      BnProgress progress) {
    int wanted = threads > 0 ? threads : (int)g_get_num_processors();
    *parallel =
        (BnParallel){.n_workers = MIN(wanted, MAX_WORKERS), .cancel = cancel, .progress = progress};
    parallel->workers = g_new0(BnWorker, parallel->n_workers);
    for (int i = 0; i < parallel->n_workers; i++) parallel->workers[i].index = i;
}

void bn_parallel_clear(BnParallel *parallel) {
    if (parallel->pool) free_pool(parallel->pool);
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
    const Turn *turn = context;
    Loop *loop = turn->loop;
    BnParallel *parallel = loop->parallel;
    while (!bn_parallel_failed(parallel)) {
        int job = loop->next++;
        if (job >= loop->n_jobs) return;
        loop->job(loop->context, job, turn->worker);
        bn_arena_reset(&turn->worker->scratch);
        bn_spend(1);
        double done = parallel->done + loop->fraction * ++loop->finished / loop->n_jobs;
        bn_report_progress(parallel->progress, MIN(done, 1));
        if (bn_is_cancelled(parallel->cancel)) parallel->stopped = true;
    }
}

static void work_in(Loop *loop, BnWorker *worker) {
    if (!bn_arena_try(take_jobs, &(Turn){loop, worker})) loop->parallel->out_of_memory = true;
}

static void *run_thread(void *data) {
    const Thread *thread = data;
    BnThreadPool *pool = thread->pool;
    unsigned last_loop = 0;
    g_mutex_lock(&pool->lock);
    while (!pool->ending) {
        if (!pool->open || pool->n_loops == last_loop) {
            g_cond_wait(&pool->loop_opened, &pool->lock);
            continue;
        }
        Loop *loop = pool->open;
        last_loop = pool->n_loops;
        pool->n_in_loop++;
        g_mutex_unlock(&pool->lock);
        work_in(loop, thread->worker);
        g_mutex_lock(&pool->lock);
        if (--pool->n_in_loop == 0) g_cond_signal(&pool->all_left);
    }
    g_mutex_unlock(&pool->lock);
    return NULL;
}

/* A thread that cannot be started only leaves more to the others. */
static BnThreadPool *grow_pool(BnParallel *parallel, int n_threads) {
    if (!parallel->pool) {
        parallel->pool = g_new0(BnThreadPool, 1);
        g_mutex_init(&parallel->pool->lock);
        g_cond_init(&parallel->pool->loop_opened);
        g_cond_init(&parallel->pool->all_left);
    }
    BnThreadPool *pool = parallel->pool;
    while (pool->n_threads < n_threads) {
        Thread *thread = &pool->threads[pool->n_threads];
        *thread = (Thread){pool, &parallel->workers[pool->n_threads + 1], NULL};
        thread->handle = g_thread_try_new("brushnav", run_thread, thread, NULL);
        if (!thread->handle) break;
        pool->n_threads++;
    }
    return pool;
}

static void share_out(Loop *loop, BnThreadPool *pool) {
    g_mutex_lock(&pool->lock);
    pool->open = loop;
    pool->n_loops++;
    g_mutex_unlock(&pool->lock);
    g_cond_broadcast(&pool->loop_opened);
    work_in(loop, &loop->parallel->workers[0]);
    g_mutex_lock(&pool->lock);
    pool->open = NULL;
    while (pool->n_in_loop > 0) g_cond_wait(&pool->all_left, &pool->lock);
    g_mutex_unlock(&pool->lock);
}

void bn_parallel_for(BnParallel *parallel, BnJob *job, void *context, int n_jobs, double fraction) {
    Loop loop = {parallel, job, context, n_jobs, fraction, 0, 0};
    int n_others = MIN(n_jobs, parallel->n_workers) - 1;
    if (n_others > 0)
        share_out(&loop, grow_pool(parallel, n_others));
    else
        work_in(&loop, &parallel->workers[0]);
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
