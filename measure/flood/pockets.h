/* A faster flood fill for use after an edit. A pocket is a connected component of the air within
 * one block. Pockets are found once for each block, and the flood then visits pockets instead of
 * cells. */
#pragma once

#include "measure/portals/space.h"

/* u. A block's pockets depend on the blocks that come this near it. */
#define BN_POCKET_RADIUS 1.0

/* A cell outside the pocket to which its air flows. */
typedef struct BnPocketExit {
    /* An index among the block's neighbours, followed by all blocks within BN_POCKET_RADIUS in the
     * space's order. Only air that crosses a hairline at a corner gets to any but a neighbour. */
    int block;
    int cell; /* within that block */
} BnPocketExit;

/* Cells that are connected within the block. */
typedef struct BnPocket {
    BnPocketExit *exits;
    int n_exits;
    bool has_platform;
    bool is_void; /* then it lists no exits to void cells, since all of those are flooded at once */
} BnPocket;

typedef struct BnPockets {
    const int *of_cell; /* for each cell of the block, an index into `at` */
    BnPocket *at;
    int count;
} BnPockets;

BnPockets bn_find_pockets(const BnSpace *space, int block, BnArena *arena, BnArena *scratch);

/* Leaves a block's new pockets one exit to each pocket beyond, which is all that a flood needs.
 * `pockets` has those of every block. */
void bn_thin_exits(const BnSpace *space, const BnPockets *pockets, int block, BnArena *scratch);

typedef struct BnPocketFlood {
    const BnSpace *space;
    const BnPockets *pockets; /* for each block */
    const int *seed_cells;    /* may include -1 */
    int n_seeds;
    const BnIndex *absent;
    bool leaks; /* the caller sets it if a seed lies beyond all blocks, and the flood if it finds a
                   leak */
} BnPocketFlood;

/* Sets `inside` for each cell as bn_flood would, given a seed in the air or an absent tile. False
 * in the one case that pockets do not decide: air from an absent tile that flows one way into the
 * void. */
bool bn_flood_pockets(BnPocketFlood *flood, bool *inside, BnArena *scratch);
