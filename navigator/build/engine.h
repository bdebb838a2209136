/* The incremental build: brings a ground up to date with the things that make it, and measures only
 * what has changed. One thread at a time: a BnNavigator gives it a thread of its own, and
 * bn_measure uses it once. */
#pragma once

#include "navigator/build/options.h"
#include "navigator/build/resident_tiles.h"
#include "navigator/build/things.h"
#include "navigator/build/width_pool.h"
#include "navigator/ground/storage.h"

typedef struct BnEngine {
    BnThings things; /* the owner changes these between updates */
    BnMeasureOptions options;
    bool carved;
    BnParallel parallel;
    bool is_incremental; /* records what each width depends on: costs memory, and speeds up later
                            updates. Without it, an engine is updated only once. */
    BnWidthPool *width_pool[BN_N_CLIP_SETS]; /* for each clip variant; may be NULL */
    BnGround *ground;               /* before bn_ground_finish; NULL until the first update */
    BnGround *last[BN_N_CLIP_SETS]; /* each clip variant as it was last measured, or NULL */
    bool is_stale; /* the quadtree has changed since `ground` was made for every agent */

    /* u from the focus, within which the tiles still to come can change nothing; or INFINITY. */
    double ready;
    int n_before, n_new,
        n_waiting; /* tiles: resident already, new in this update, and still to come */
} BnEngine;

BnEngine *bn_engine_new(const BnMeasureOptions *options, BnSceneKind kind);
void bn_engine_free(BnEngine *engine);

/* Replaces `ground` if anything has changed. After a failure it is as it was, and the next update
 * does the work. */
bool bn_engine_update(BnEngine *engine, BnFocus focus, GError **error);
