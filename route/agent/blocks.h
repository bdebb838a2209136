/* What lets a navmesh be made block by block, and share blocks with the navmesh before it. A
 * block's index shifts as others come and go, so each also has a slot, which it keeps. Results
 * refer to other blocks by slot. No answer depends on which slot a block has. */
#pragma once

#include "base/parallel.h"
#include "measure/portals/space.h"
#include "route/agent/renumbering.h"

/* A cell, polygon or region, by its block's slot and its index within that block. */
typedef struct BnBlockRef {
    int slot, index;
} BnBlockRef;

static inline bool bn_refs_equal(BnBlockRef a, BnBlockRef b) {
    return !memcmp(&a, &b, sizeof a); /* one comparison, and no branch */
}

typedef struct BnBlockSlots {
    const BnSpace *space;
    const bool *inside;  /* for each cell: whether it is inside the level */
    const int *of_block; /* for each block of the space */
    const int *blocks;   /* for each slot: its block, or -1 if it is free */
    int count;
    BnIndex changes; /* the blocks whose cells came, went or changed since the earlier space */
    BnIndex changed_cells;      /* the bounds of just the cells that came or went */
    const BnRenumbering *cells; /* for each slot. Cells that are kept also keep their order. */
} BnBlockSlots;

/* `earlier` may be NULL, and then every block is a change. Its space must still exist. */
BnBlockSlots bn_block_slots_new(const BnSpace *space, const bool *inside,
                                const BnBlockSlots *earlier, BnArena *arena, BnArena *scratch);

/* What a cell of the earlier space has become. Its index is -1 if it has gone. */
static inline BnBlockRef bn_later_cell(const BnBlockSlots *slots, BnBlockRef cell) {
    return (BnBlockRef){cell.slot, bn_later_index(&slots->cells[cell.slot], cell.index)};
}

/* Sets to -1 all but a longest increasing subsequence of indices. Results depend on the order of
 * cells and polygons, so one that has moved past others counts as changed. */
void bn_keep_increasing(int *values, int count, BnArena *scratch);

/* For each block: whether it lies within `reach` of any of `areas`. */
bool *bn_blocks_near(const BnSpace *space, const BnIndex *areas, double reach, BnArena *arena);

/* What one stage has made of each block, by slot. Each result is a counted struct that starts with
 * the BnArena which holds all that it points to. It never changes once its stage has ended. */
typedef struct BnBlockResults {
    void **at; /* NULL for a free slot */
    int count;
} BnBlockResults;

/* Gives each `pending` block a zeroed result of `size` bytes, and shares those of the others with
 * `earlier`. The caller clears `results`, even if this unwinds. */
void bn_block_results_start(BnBlockResults *results, const BnBlockSlots *slots,
                            const BnBlockResults *earlier, const bool *pending, size_t size,
                            BnArena *arena);
void bn_block_results_clear(BnBlockResults *results);

/* Makes an empty arena hold `size` bytes in one piece, so that a small result wastes none. */
void bn_block_result_reserve(BnArena *arena, size_t size);

/* Both arenas last for the call. There are two so that `scratch` can be rewound after each cell. */
typedef void BnBlockJob(void *context, int block, BnArena *held, BnArena *scratch);

/* A parallel loop over the `pending` blocks. It unwinds if the loop fails. */
void bn_for_pending_blocks(BnParallel *parallel, BnBlockJob *job, void *context,
                           const bool *pending, int n_blocks, BnArena *scratch);
