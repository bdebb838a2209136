/* A short summary of a block's air, with which a whole world is flooded much sooner after an edit.
 */
#pragma once

#include "measure/space.h"

/* u. A block's pockets depend on the blocks that come this near it. */
#define BN_POCKET_REACH 1.0

typedef struct BnPocketExit {
    int block; /* which of those that come near, in order */
    int cell;  /* within that block */
} BnPocketExit;

/* Cells that are connected within the block. */
typedef struct BnPocket {
    const BnPocketExit *exits;
    int n_exits;
    bool is_void;
} BnPocket;

typedef struct BnPockets {
    const int *of_cell; /* an index into `at` */
    const BnPocket *at;
    int count;
} BnPockets;

BnPockets bn_find_pockets(const BnSpace *space, int block, BnArena *arena, BnArena *scratch);

/* Marks the cells that connect to some of `seed_cells`, of which any may be -1. False if those
 * reach the void. `pockets` are those of each block. */
bool bn_flood_pockets(const BnSpace *space, const BnPockets *pockets, const int *seed_cells,
                      int n_seeds, bool *inside, BnArena *scratch);
