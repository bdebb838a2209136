/* Makes one ground from blocks that are cut already. */
#pragma once

#include "navigator/build/pipeline.h"
#include "navigator/sector/selection.h"

typedef struct BnCutTile {
    BnRect rect;
    const BnChunkBlock *blocks; /* NULL for one block of empty air */
    int n_blocks;
} BnCutTile;

typedef struct BnJoinInput {
    const GArray *tiles; /* BnCutTile, in Z-order */
    GArray *absent;      /* BnRect */
    bool carved;
    BnCollectInput *collect;
    const void *source;
} BnJoinInput;

/* As bn_sectors_join, but by the rules of the options. */
BnGround *bn_cut_tiles_join(const BnJoinInput *input, const BnGround *earlier,
                            const BnMeasureOptions *options, BnParallel *parallel, GError **error);

/* The second also collects its fixtures. */
void bn_collect_sector_seeds(BnGlobalInput *input, const BnSector *sector);
void bn_collect_sector_devices(BnGlobalInput *input, const BnSector *sector);

/* Cuts a block once for each clip variant that differs within it. `block` starts zeroed, and its
 * owner frees its entries even if memory runs out. */
void bn_cut_chunk_block(const BnQuadNode *node, bool carved, BnChunkBlock *block, BnWorker *worker);
