/* An incremental build keeps a navigator between builds, so that each gathers and measures only
 * where the map has changed. Any thread; builds that share one take turns. */
#pragma once

#include "navigator/build/measure.h"
#include "plugin/gather/cache.h"

typedef struct BnIncrementalBuild BnIncrementalBuild;

/* Which part of the level matters. Zeroed, it asks for all of it. */
typedef struct BnAreaOfInterest {
    BnVec3 focus;
    int max_tiles;         /* how many tiles nearest the focus are measured; 0 for all */
    double wait_distance;  /* u around the focus that must be ready; 0 or INFINITY for all */
    bool is_for_one_agent; /* as for bn_navigator_set_only_agent; such a build is not finished */
    unsigned passes_clip;
} BnAreaOfInterest;

typedef struct BnIncrementalResult {
    BnGround *ground;   /* before bn_ground_finish; NULL on failure */
    bool is_unfinished; /* tiles beyond the wait distance were still to come */
    bool is_capped;     /* it has `max_tiles` tiles, and the level may have more */
} BnIncrementalResult;

BnIncrementalBuild *bn_incremental_build_new(void);
BnIncrementalBuild *bn_incremental_build_ref(BnIncrementalBuild *incremental);
void bn_incremental_build_unref(BnIncrementalBuild *incremental);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnIncrementalBuild, bn_incremental_build_unref)

BnGatherCache *bn_incremental_build_gather_cache(const BnIncrementalBuild *incremental);

/* As bn_measure. It starts afresh if the options, the kind of world or `max_tiles` have changed. */
BnIncrementalResult bn_incremental_build_measure(BnIncrementalBuild *incremental,
                                                 const BnScene *scene,
                                                 const BnMeasureOptions *options,
                                                 BnAreaOfInterest interest, GError **error);
