/* One build of the open map, on a worker thread. It reads a snapshot, never the editor's live map.
 * Once finished it is immutable, and any thread may hold a reference. */
#pragma once

#include <gio/gio.h>

#include "host/addon.h"
#include "navigator/router/cache.h"
#include "plugin/build/build.h"

typedef struct BnBuildJob {
    BnSnapshot *snapshot;
    BnSettings *settings;
    BnModelCache *models;
    BnCache *cache;
    /* Optional: set these before starting the job. */
    BnIncrementalBuild *incremental; /* a reference, or NULL */
    BnAreaOfInterest interest;
    bool has_focus; /* or else the player's start is the focus */

    GCancellable *cancellable;
    BnRouterCache *routers;
    int progress_permille; /* atomic */

    int is_parsed; /* atomic: true once the next three are set, and any thread may read them */
    BnMap *map;    /* with its instances expanded */
    BnGame *game;
    BnAgents *agents;

    /* Only the worker may touch these until it has finished. It then leaves one of the two set. */
    BnBuild *build;
    GError *error;
} BnBuildJob;

typedef void BnBuildJobFinished(BnBuildJob *job, void *user);

/* Takes `snapshot`. */
BnBuildJob *bn_build_job_new(BnSnapshot *snapshot, BnSettings *settings, BnModelCache *models,
                             BnCache *cache);
BnBuildJob *bn_build_job_ref(BnBuildJob *job);
void bn_build_job_unref(BnBuildJob *job);

/* Runs the build on the calling thread. */
void bn_build_job_run(BnBuildJob *job);

/* Runs it on a worker thread. `finished` is called once on the main thread, even if the job is
 * cancelled; the caller keeps its reference until then. */
void bn_build_job_start(BnBuildJob *job, BnBuildJobFinished *finished, void *user);
