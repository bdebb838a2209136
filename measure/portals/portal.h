/* Portals: the parts of their vertical sides at which two cells touch, and through which air
 * passes. A portal says nothing of whether a body can pass; joins do (measure/floor/join.h). */
#pragma once

#include "measure/cells/cell.h"

typedef struct BnPortal {
    BnRange fractions;  /* where it lies along the cell's edge, from 0 to 1 */
    int cell;           /* the cell beyond, as an index within that cell's block */
    uint16_t neighbour; /* which of the blocks given holds that cell */
    uint8_t edge;       /* of this cell's shape */
    bool passes_air;    /* wider and taller than BN_TOL_HAIRLINE */
} BnPortal;

enum { BN_CELLS_IN_RUN = 16 };

static inline int bn_count_runs(int n_cells) {
    return (n_cells + BN_CELLS_IN_RUN - 1) / BN_CELLS_IN_RUN;
}

/* The portals of cell i are at[first[i]] up to at[first[i + 1]]. Those within the block come first.
 */
typedef struct BnPortals {
    const BnPortal *at;
    const int *first;
    /* The bounds of each run of cells, which finding portals gives at no cost. Cells come lowest
     * first, so the search for a point passes over the other storeys a run at a time. */
    const BnBox *runs;
} BnPortals;

/* Finds the portals of the cells of blocks[0]. The other blocks are those that touch it. The result
 * lives in `arena`. `earlier` is NULL, or the portals of the same cells among other neighbours. */
BnPortals bn_find_portals(const BnBlock *const *blocks, int n_blocks, const BnPortals *earlier,
                          BnArena *arena, BnArena *scratch);
