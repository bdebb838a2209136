/* Builds a map: measures its ground, checks its promises, and collects its warnings. */
#pragma once

#include "navigator/build/measure.h"
#include "navigator/format/geometry.h"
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
    bool for_any_agent;     /* measure every clip variant, and not only those of `agents` */
    bool for_routes_only;   /* see BnMeasureOptions; not with `incremental` */
    bool packs_geometry;    /* for a .bnav */
    BnModelCache *models;   /* may be NULL; keep one to read no model twice */
    BnCache *cache;         /* may be NULL; keep one to reuse measured blocks */
    BnRouterCache *routers; /* may be NULL; keep one to reuse the routers that check promises */
    BnOrderChecker *check_order;     /* bn_playtest_promises; see BnPromiseInput */
    BnIncrementalBuild *incremental; /* may be NULL; keep one to revisit only what changed */
    BnAreaOfInterest interest;       /* only with `incremental` */
    BnCancelToken cancel;
    BnProgress progress;
} BnBuildInput;

/* The part of a build's input that gathering needs. Its map must be expanded. */
static inline BnGatherInput bn_build_gather_input(const BnBuildInput *input) {
    return (BnGatherInput){.map = input->map,
                           .game = input->game,
                           .settings = input->settings,
                           .models = input->models};
}

typedef struct BnBuildFindings BnBuildFindings;

typedef struct BnBuild {
    BnGround *ground;
    BnScene *scene;       /* as it was gathered; NULL unless the build is incremental */
    BnGeometry *geometry; /* NULL unless it was asked for */
    /* As in BnIncrementalResult. If either is set, leaks and promises are not checked, since part
     * of a level says nothing about them. */
    bool is_unfinished, is_capped;
    BnWarning *warnings; /* the most serious first */
    int n_warnings;
    BnWarning *notes; /* true, but most likely meant; they do not count under --strict */
    int n_notes;
    GArray *promises; /* BnPromise; NULL if there were no agents to check them with */
    int n_brushes;    /* outside omitted layers */
    int n_props, n_unmarked_props;
    BnBuildFindings *pending; /* for bn_build_finish; NULL after it */
} BnBuild;

static inline bool bn_build_is_whole(const BnBuild *build) {
    return !build->is_unfinished && !build->is_capped;
}

/* Any thread. NULL and `error` on failure; BN_NAVIGATOR_ERROR_STOPPED if it was stopped. */
BnBuild *bn_build_run(const BnBuildInput *input, GError **error);

/* The same in two steps, so that the ground can be shown early. After the first, a build has no
 * warnings, notes or promises, and an incremental one's ground has not been through
 * bn_ground_finish. The rest may be read during the second, which needs the same input, and which
 * is called at most once. */
BnBuild *bn_build_measure(const BnBuildInput *input, GError **error);
bool bn_build_finish(BnBuild *build, const BnBuildInput *input, GError **error);

void bn_build_free(BnBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnBuild, bn_build_free)
