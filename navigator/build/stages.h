/* The stages of a build that run tile by tile: cutting cells, finding portals, and measuring width
 * into patches. Each takes a block's result from the earlier ground if it can, else from the cache,
 * and only then computes it. */
#pragma once

#include "navigator/build/options.h"
#include "navigator/build/resident_tiles.h"
#include "navigator/build/things.h"
#include "navigator/build/width_pool.h"
#include "navigator/ground/storage.h"
#include "navigator/task.h"

/* The state of building one clip variant's ground. */
typedef struct BnVariantBuild {
    const BnMeasureOptions *options;
    bool carved, is_incremental;
    unsigned passes_clip;
    bool is_alone; /* it belongs to no other ground, so it has the fixtures, whatever it passes */
    const BnResidentTiles *resident;
    const BnGround *earlier; /* may be NULL */
    BnGround *ground;        /* being made; its `work` starts zeroed */
    BnWidthPool *width_pool;
    BnThings
        *spent;     /* unless NULL, its volumes are freed before width, which reuses their memory */
    bool *measured; /* for each tile: whether any of it had to be computed */

    /* For each block: the earlier ground's block at its centre, or NULL. */
    const BnBlockWork **before;
    BN_LIST(int) pending; /* the tiles that the next stage has work in, the nearest first */
} BnVariantBuild;

/* Jobs whose context is a BnVariantBuild, in the order in which they run. The first of each pair is
 * a single job that lists the pending tiles, and the second runs once for each of those. Patches
 * need the ground's `inside`. */
BnJob bn_stage_schedule_cuts, bn_stage_cut_tile;
BnJob bn_stage_schedule_portals, bn_stage_connect_tile;
BnJob bn_stage_schedule_patches, bn_stage_make_tile_patches;

/* Cuts a block into cells, as a new entry in `slot`. The caller owns that even if memory runs out.
 */
void bn_cut_leaf(const BnQuadNode *node, unsigned passes_clip, bool carved, BnEntry **slot,
                 BnWorker *worker);

/* Gives `work` a block's patches, and returns false if they came from the cache. The caller owns
 * the entry even if memory runs out. Of `build` it reads the options, the width pool and the
 * ground, each of whose blocks must have its `flooded`. */
bool bn_make_block_patches(const BnVariantBuild *build, int block, BnBlockWork *work,
                           BnWorker *worker);

/* Sets the block's `before`, and returns it. The list must have started zeroed. */
const BnBlockWork *bn_find_earlier_block(BnVariantBuild *build, int block, BnRect rect);

typedef bool BnSameWork(const BnBlockWork *before, const BnBlockWork *work);
BnSameWork bn_has_same_cells;

/* A spatial index of the blocks that are new, gone, or not the `same` as in the earlier ground. */
BnIndex bn_find_changed_blocks(const BnVariantBuild *build, BnSameWork *same, BnArena *scratch);
