/* The stages of a build that run tile by tile: cutting cells, finding portals, and measuring width
 * into patches. Each takes a block's result from the earlier ground if it can, else from the cache,
 * and only then computes it. */
#pragma once

#include "navigator/build/options.h"
#include "navigator/build/resident_tiles.h"
#include "navigator/build/width_pool.h"
#include "navigator/ground/storage.h"
#include "navigator/task.h"

/* The state of building one clip variant's ground. */
typedef struct BnTiles {
    const BnMeasureOptions *options;
    bool carved, remembers;
    unsigned passes_clip;
    const BnKept *kept;
    const BnGround *earlier; /* may be NULL */
    BnGround *ground;        /* being made; its `work` starts zeroed */
    BnSurveyors *surveyors;
    bool *measured; /* for each tile: whether any of it had to be computed */

    const BnBlockWork *
        *before;      /* for each block: the earlier ground's block at its centre, or NULL */
    BN_LIST(int) due; /* the tiles that the next stage has work in, the nearest first */
} BnTiles;

/* Jobs whose context is a BnTiles, in the order in which they run. The first of each pair is a
 * single job that lists the pending tiles, and the second runs once for each of those. Patches need
 * the ground's `inside`. */
BnJob bn_tiles_plan_cuts, bn_tile_cut;
BnJob bn_tiles_plan_portals, bn_tile_connect;
BnJob bn_tiles_plan_patches, bn_tile_survey;

/* Cuts a block into cells, as a new entry in `place`. The caller owns that even if memory runs out.
 */
void bn_cut_plot(const BnPlot *plot, unsigned passes_clip, bool carved, BnEntry **place,
                 BnWorker *worker);

/* Sets the block's `before`, and returns it. */
const BnBlockWork *bn_tiles_find_before(BnTiles *tiles, int block, BnRect rect);

typedef bool BnSameWork(const BnBlockWork *before, const BnBlockWork *work);

/* A spatial index of the blocks that are new, gone, or not the `same` as in the earlier ground. */
BnIndex bn_tiles_find_changes(const BnTiles *tiles, BnSameWork *same, BnArena *scratch);
