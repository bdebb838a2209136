/* The pipeline that makes the ground of one clip variant: cut, connect, flood, width. */
#pragma once

#include "navigator/build/stages.h"
#include "navigator/build/things.h"

/* Runs every stage. The caller sets the members of `build` above `before`, and checks afterwards
 * whether the workers failed. */
void bn_pipeline_run(BnVariantBuild build, const BnThings *things, BnParallel *parallel,
                     double fraction);

/* ---- The later stages alone, for cells that are cut already ---- */

typedef struct BnGlobalInput BnGlobalInput;

/* Fills the lists from `source`. They are allocated from the worker's scratch, and what they point
 * to from its results. */
typedef void BnCollectInput(BnGlobalInput *input, const void *source);

/* The input that belongs to the whole level and not to one tile. */
struct BnGlobalInput {
    BnVariantBuild *build;
    BnCollectInput *collect;
    const void *source;
    BnWorker *worker;
    BN_LIST(BnVec3) seeds;
    BN_LIST(uint64_t) seed_tags; /* with none, no leak is reported */
    BN_LIST(BnEntityLink) entity_links;
    BN_LIST(BnFixture) fixtures;
    BnElementFaults faults;
};

/* Adds the seeds, devices, fixtures and jump scale of a scene that is moved by `pose`. */
void bn_collect_scene(BnGlobalInput *input, const BnSceneContents *scene, BnPose pose);

/* Between these two, the caller gives each block its `cut` and its `before`. */
void bn_pipeline_begin(BnVariantBuild *build, int n_blocks);
void bn_pipeline_complete(BnVariantBuild *build, BnCollectInput *collect, const void *source,
                          BnParallel *parallel, double fraction);
