/* Where cells touch: the parts of their sides through which air passes. */
#pragma once

#include "measure/cell.h"

typedef struct BnPortal {
    BnRange shares;     /* of the way along the edge */
    int cell;           /* within its own block */
    uint16_t neighbour; /* which of the blocks given holds that cell */
    uint8_t edge;
    bool airy; /* more than a hairline both ways */
} BnPortal;

/* The portals of cell i are at[first[i]] up to at[first[i + 1]]. */
typedef struct BnPortals {
    const BnPortal *at;
    const int *first;
} BnPortals;

/* For the cells of blocks[0]. The other blocks are those that touch it. */
BnPortals bn_find_portals(const BnBlock *const *blocks, int n_blocks, BnArena *arena,
                          BnArena *scratch);
