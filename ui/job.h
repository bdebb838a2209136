/* One build, on a worker thread. It reads a snapshot, and never the editor's live map. */
#pragma once

#include <gio/gio.h>

#include "host/addon.h"
#include "plugin/build.h"

typedef struct BnBuildJob {
    BnSnapshot *snapshot;
    BnSettings *settings;
    BnModels *models;
    BnCache *cache;
    GCancellable *cancellable;
    int thousandths_done; /* atomic */

    /* The worker's own until it has finished. It then leaves either a build or an error. */
    BnMap *map;
    BnGame *game;
    BnAgents *agents;
    BnBuild *build;
    GError *error;
} BnBuildJob;

typedef void BnBuildJobFinished(BnBuildJob *job, void *user);

/* Takes `snapshot`. `finished` is called once on the main thread, even if the job is cancelled. */
BnBuildJob *bn_build_job_start(BnSnapshot *snapshot, BnSettings *settings, BnModels *models,
                               BnCache *cache, BnBuildJobFinished *finished, void *user);

/* Only once it has finished. */
void bn_build_job_free(BnBuildJob *job);
