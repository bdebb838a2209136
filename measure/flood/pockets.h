/* A faster flood fill for use after an edit. A pocket is a connected component of the air within
 * one block. Pockets are found once for each block, and the flood then visits pockets instead of
 * cells. */
#pragma once

#include "measure/portals/space.h"

/* u. A block's pockets depend on the blocks that come this near it. */
#define BN_POCKET_RADIUS 1.0

/* A cell outside the pocket to which its air flows. */
typedef struct BnPocketExit {
    int block; /* an index among the blocks within BN_POCKET_RADIUS, in the space's order */
    int cell;  /* within that block */
} BnPocketExit;

/* Cells that are connected within the block. */
typedef struct BnPocket {
    const BnPocketExit *exits;
    int n_exits;
    bool is_void; /* then it lists no exits */
} BnPocket;

typedef struct BnPockets {
    const int *of_cell; /* for each cell of the block, an index into `at` */
    const BnPocket *at;
    int count;
} BnPockets;

BnPockets bn_find_pockets(const BnSpace *space, int block, BnArena *arena, BnArena *scratch);

/* Sets `inside` for the cells that connect to any of `seed_cells`, which may include -1. `pockets`
 * has an entry for each block. False if the flood reaches the void; bn_flood can then trace the
 * leak. */
bool bn_flood_pockets(const BnSpace *space, const BnPockets *pockets, const int *seed_cells,
                      int n_seeds, bool *inside, BnArena *scratch);
