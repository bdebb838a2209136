/* One build, on a worker thread. It reads a snapshot, and never the editor's live map.
 * Once it has finished it never changes, and any thread may hold a reference. */
#pragma once

#include <gio/gio.h>

#include "host/addon.h"
#include "plugin/build.h"
#include "ui/model/router_cache.h"

typedef struct BnBuildJob {
    BnSnapshot *snapshot;
    BnSettings *settings;
    BnModelCache *models;
    BnCache *cache;
    /* Whoever starts it may set these first. */
    BnKeeper *keeper; /* a reference, or NULL */
    BnInterest interest;
    bool has_focus; /* or else the player's start is the focus */

    GCancellable *cancellable;
    BnRouterCache *routers;
    int progress_permille; /* atomic */

    int is_parsed; /* atomic: the next three are set, and any thread may read them */
    BnMap *map;    /* expanded */
    BnGame *game;
    BnAgents *agents;

    /* The worker's own until it has finished. It then leaves either a build or an error. */
    BnBuild *build;
    GError *error;
} BnBuildJob;

typedef void BnBuildJobFinished(BnBuildJob *job, void *user);

/* Takes `snapshot`. */
BnBuildJob *bn_build_job_new(BnSnapshot *snapshot, BnSettings *settings, BnModelCache *models,
                             BnCache *cache);
BnBuildJob *bn_build_job_ref(BnBuildJob *job);
void bn_build_job_unref(BnBuildJob *job);

/* On the calling thread. */
void bn_build_job_run(BnBuildJob *job);

/* On another. `finished` is called once on the main thread, even if the job is cancelled; the
 * caller keeps its reference until then. */
void bn_build_job_start(BnBuildJob *job, BnBuildJobFinished *finished, void *user);
