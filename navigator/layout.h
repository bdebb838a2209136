/* Divides the plan into blocks, and groups those into tiles.
 *
 * Geometry is cut at the borders of blocks, which follow from the scene alone. A tile is the unit
 * of work, so its size cannot change an answer by so much as a bit. Blocks are small among brushes
 * and large between them, so their number follows the input and not the space that it spans. */
#pragma once

#include "geom/arena.h"
#include "geom/vec.h"

/* u. The side of the smallest block, and so of the smallest tile. */
#define BN_BLOCK_SIZE 256.0

typedef struct BnBlockPlan {
    BnRect rect;
    const int *volumes; /* the indices of those that touch it, in order */
    int n_volumes;
} BnBlockPlan;

typedef struct BnLayout {
    BN_LIST(BnBlockPlan) blocks; /* neighbours in the list are mostly neighbours in space */
    BN_LIST(int) tile_starts;    /* the first block of each tile, then the number of blocks */
} BnLayout;

/* `tile_size` is rounded down to a power of two. */
BnLayout bn_layout(const BnRect *volumes, int n_volumes, double tile_size, BnArena *arena);
