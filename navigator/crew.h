/* Runs numbered jobs on several threads. A job writes only its own results, so the order in which
 * jobs run never shows. */
#pragma once

#include <stdatomic.h>

#include "base/arena.h"
#include "navigator/navigator.h"

typedef struct BnWorker {
    int index;
    BnArena results; /* taken over by what is built */
    BnArena lasting; /* until the crew rests */
    BnArena scratch; /* until the job ends */
} BnWorker;

typedef void BnJob(void *context, int job, BnWorker *worker);

typedef struct BnCrew {
    BnWorker *workers;
    int n_workers;
    const BnMeasureOptions *options;
    double done; /* the share of all work that earlier stages made up */
    atomic_bool stopped, out_of_memory;
} BnCrew;

void bn_crew_init(BnCrew *crew, const BnMeasureOptions *options);
void bn_crew_clear(BnCrew *crew);

/* Forgets any failure and how much was done, and takes back lasting memory. */
void bn_crew_rest(BnCrew *crew);

/* Waits for all jobs, which make up `share` of the work. Does nothing once the crew has failed. */
void bn_crew_run(BnCrew *crew, BnJob *job, void *context, int n_jobs, double share);

/* False, with the cause, if it was stopped or ran out of memory. */
bool bn_crew_check(BnCrew *crew, GError **error);
