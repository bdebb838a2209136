/* Parallel loops: numbered jobs, shared among threads. A job writes only its own results, so the
 * order in which jobs run never shows. */
#pragma once

#include <stdatomic.h>

#include "base/cancel.h"

/* One thread's memory. */
typedef struct BnWorker {
    int index;
    BnArena results; /* taken over by what is built */
    BnArena lasting; /* until bn_parallel_reset */
    BnArena scratch; /* until the job ends */
} BnWorker;

typedef struct BnThreadPool BnThreadPool;

/* What a series of loops shares. Once one has failed, the later ones do nothing. */
typedef struct BnParallel {
    BnWorker *workers;
    int n_workers;
    BnThreadPool *pool;   /* started by the first loop that can use it */
    BnCancelToken cancel; /* polled after each job */
    BnProgress progress;
    double done; /* the fraction of all work that earlier loops made up */
    atomic_bool stopped, out_of_memory;
} BnParallel;

/* `threads` is 0 for one on each processor. */
void bn_parallel_init(BnParallel *parallel, int threads, BnCancelToken cancel, BnProgress progress);
void bn_parallel_clear(BnParallel *parallel);

/* Starts a new series: forgets any failure and all progress, and takes back lasting memory. */
void bn_parallel_reset(BnParallel *parallel);

static inline bool bn_parallel_failed(const BnParallel *parallel) {
    return parallel->stopped || parallel->out_of_memory;
}

/* Runs inside a bn_arena_try. */
typedef void BnJob(void *context, int job, BnWorker *worker);

/* Runs jobs 0 to `n_jobs` - 1, on this thread too, and waits for them. They make up `fraction` of
 * the progress. */
void bn_parallel_for(BnParallel *parallel, BnJob *job, void *context, int n_jobs, double fraction);

/* `results` is the worker's, and `scratch` lasts for the call. */
typedef void BnItemWork(void *context, int item, BnArena *results, BnArena *scratch);

/* The same loop for items that are too small to be a job each. It unwinds if the loop fails. */
void bn_parallel_for_items(BnParallel *parallel, BnItemWork *work, void *context, int n_items);
