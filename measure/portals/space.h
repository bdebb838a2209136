/* The graph of all cells in a scene, with the portals between them. Cells have one index that runs
 * across all blocks. */
#pragma once

#include "geom/index.h"
#include "measure/portals/portal.h"

typedef struct BnSpaceBlock {
    BnBlock block;
    BnPortals portals;
    int first_cell;        /* the index in the space of its cell 0 */
    const int *neighbours; /* itself, then the blocks that share an edge with it */
    int n_neighbours;
} BnSpaceBlock;

typedef struct BnSpace {
    BnSpaceBlock *blocks;
    int n_blocks, n_cells;
    const int *block_of_cell;
    BnIndex index; /* of the blocks */
} BnSpace;

/* Makes a space that has no portals yet. The caller then finds those of each block, on any
 * thread. */
BnSpace bn_space_of(const BnBlock *blocks, int n_blocks, BnArena *arena);

/* The same, and quicker if most blocks lie where those of `earlier` do. */
BnSpace bn_space_after(const BnSpace *earlier, const BnBlock *blocks, int n_blocks, BnArena *arena,
                       BnArena *scratch);

/* A block at the centre of `rect`, or -1. It tries the block `guess` first. */
int bn_space_find_block(const BnSpace *space, BnRect rect, int guess);

/* `earlier` is as for bn_find_portals. */
BnPortals bn_space_find_portals(const BnSpace *space, int block, const BnPortals *earlier,
                                BnArena *arena, BnArena *scratch);

static inline const BnCell *bn_space_cell(const BnSpace *space, int cell) {
    const BnSpaceBlock *block = &space->blocks[space->block_of_cell[cell]];
    return &block->block.cells[cell - block->first_cell];
}

typedef struct BnCellPortals {
    const BnPortal *at;
    int count;
} BnCellPortals;

static inline BnCellPortals bn_space_portals(const BnSpace *space, int cell) {
    const BnSpaceBlock *block = &space->blocks[space->block_of_cell[cell]];
    const int *first = &block->portals.first[cell - block->first_cell];
    return (BnCellPortals){&block->portals.at[first[0]], first[1] - first[0]};
}

/* The cell on the other side of one of this cell's portals. */
static inline int bn_space_beyond(const BnSpace *space, int cell, const BnPortal *portal) {
    const BnSpaceBlock *block = &space->blocks[space->block_of_cell[cell]];
    return space->blocks[block->neighbours[portal->neighbour]].first_cell + portal->cell;
}

static inline BnSegment bn_portal_segment(const BnCell *cell, const BnPortal *portal) {
    return bn_segment_part(bn_polygon_edge(cell->shape, portal->edge), portal->fractions);
}
