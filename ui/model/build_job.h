/* One build of the open map, on a worker thread. It reads a snapshot, never the editor's live map.
 * It has two stages: measuring the ground, and finishing, which merges patches, checks promises and
 * collects warnings. What a stage has made is immutable, and any thread may hold a reference. */
#pragma once

#include <gio/gio.h>

#include "host/addon.h"
#include "navigator/router/cache.h"
#include "plugin/build/build.h"

/* Where the user has chosen to start, in a map that has no start and cannot be given one. */
typedef struct BnChosenStart {
    bool is_set;
    BnVec3 feet;
} BnChosenStart;

typedef struct BnBuildJob {
    BnSnapshot *snapshot;
    GBytes *text; /* the snapshot's; it owns the snapshot */
    BnSettings *settings;
    BnModelCache *models;
    BnCache *cache;
    /* Optional: set these before starting the job. */
    BnIncrementalBuild *incremental; /* a reference, or NULL */
    BnAreaOfInterest interest;
    BnChosenStart chosen_start;
    bool is_drag_step;          /* so another is likely to follow at once */
    bool has_focus;             /* or else the player's start is the focus */
    BnRouterCache *routers;     /* a reference, or NULL */
    struct BnBuildJob *earlier; /* a reference to one that has parsed, or NULL; dropped once used */
    BnSameEnds same_ends;       /* of its snapshot and this one */

    GCancellable *cancellable;
    int progress_permille; /* atomic */

    int is_parsed; /* atomic: true once the next four are set, and any thread may read them */
    BnMap *map;    /* with its instances expanded */
    BnGame *game;
    BnAgents *agents;
    bool uses_chosen_start; /* so `map` has an entity more than the snapshot */

    /* Only the worker may touch these until the stage that sets them has ended. */
    BnBuild *build;  /* as from bn_build_measure, and then bn_build_finish */
    GArray *storeys; /* BnStorey; set by finishing */
    GError *error;   /* if a stage failed */
} BnBuildJob;

typedef void BnBuildJobStage(BnBuildJob *job);
typedef void BnBuildJobEnded(BnBuildJob *job, void *user);

/* Takes `snapshot`. */
BnBuildJob *bn_build_job_new(BnSnapshot *snapshot, BnSettings *settings, BnModelCache *models,
                             BnCache *cache);
BnBuildJob *bn_build_job_ref(BnBuildJob *job);
void bn_build_job_unref(BnBuildJob *job);

/* Of the game's start entity, if the player is to stand at `feet`. */
BnVec3 bn_start_origin(const BnGame *game, BnVec3 feet);

/* The stages, on the calling thread. The second needs the first to have succeeded. */
void bn_build_job_measure(BnBuildJob *job);
void bn_build_job_finish(BnBuildJob *job);

/* Runs a stage on a worker thread. `ended` is called once on the main thread, even if the job is
 * cancelled; the caller keeps its reference until then. */
void bn_build_job_start(BnBuildJob *job, BnBuildJobStage *stage, BnBuildJobEnded *ended,
                        void *user);
