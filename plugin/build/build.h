/* A map in; its ground and its warnings out. */
#pragma once

#include "navigator/build/measure.h"
#include "plugin/analysis/promises.h"
#include "plugin/build/incremental.h"
#include "plugin/gather/gather.h"
#include "plugin/report/warnings.h"

/* All borrowed until bn_build_run returns. */
typedef struct BnBuildInput {
    const BnMap *map; /* its instances are read, unless it is expanded already */
    const BnGame *game;
    const BnSettings *settings;
    const BnAgents *agents; /* may be NULL, and then no promise is checked */
    bool for_any_agent;     /* whatever clip it passes, and not only for `agents` */
    bool for_routes_only;   /* see BnMeasureOptions; not with a keeper */
    BnModelCache *models;   /* may be NULL; keep one between builds to read no model twice */
    BnCache *cache;         /* may be NULL; keep one between builds to measure only what changed */
    BnIncrementalBuild
        *incremental; /* may be NULL; keep one between builds to look only at what changed */
    BnAreaOfInterest interest; /* with a keeper */
    BnCancelToken cancel;
    BnProgress progress;
} BnBuildInput;

/* The part of it that gathering needs. Its map must be expanded. */
static inline BnGatherInput bn_build_gather_input(const BnBuildInput *input) {
    return (BnGatherInput){.map = input->map,
                           .game = input->game,
                           .settings = input->settings,
                           .models = input->models};
}

typedef struct BnBuild {
    BnGround *ground;
    BnScene *scene; /* as it was gathered; NULL without a keeper */
    /* As in BnIncrementalResult. Part of a level tells nothing of leaks or promises, so they go
     * unchecked.
     */
    bool is_unfinished, is_capped;
    BnWarning *warnings; /* the gravest first */
    int n_warnings;
    GArray *promises; /* BnPromise; NULL if there were no agents to check them with */
    int n_brushes;    /* outside omitted layers */
    int n_props, n_unmarked_props;
} BnBuild;

static inline bool bn_build_is_whole(const BnBuild *build) {
    return !build->is_unfinished && !build->is_capped;
}

/* Any thread. NULL and `error` on failure; BN_NAVIGATOR_ERROR_STOPPED if it was stopped. */
BnBuild *bn_build_run(const BnBuildInput *input, GError **error);

void bn_build_free(BnBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnBuild, bn_build_free)
