/* Numbers the cells of all blocks, and finds each block's neighbours. */
#include "measure/portals/space.h"

static bool share_an_edge(BnRect a, BnRect b) {
    return bn_min(a.high.x, b.high.x) > bn_max(a.low.x, b.low.x) ||
           bn_min(a.high.y, b.high.y) > bn_max(a.low.y, b.low.y);
}

static void find_neighbours(BnSpace *space, int own, BnArena *arena) {
    BnSpaceBlock *block = &space->blocks[own];
    BN_LIST(int) neighbours = {0};
    BN_PUSH(arena, neighbours, own);
    BN_INDEX_EACH (other, &space->index, block->block.rect)
        if (other != own && share_an_edge(block->block.rect, space->blocks[other].block.rect))
            BN_PUSH(arena, neighbours, other);
    block->neighbours = neighbours.at;
    block->n_neighbours = neighbours.count;
}

BnSpace bn_space_of(const BnBlock *blocks, int n_blocks, BnArena *arena) {
    BnSpace space = {.blocks = BN_NEW(arena, BnSpaceBlock, n_blocks), .n_blocks = n_blocks};
    BnRect *rects = BN_NEW(arena, BnRect, n_blocks);
    for (int i = 0; i < n_blocks; i++) {
        space.blocks[i] = (BnSpaceBlock){.block = blocks[i], .first_cell = space.n_cells};
        space.n_cells += blocks[i].n_cells;
        rects[i] = blocks[i].rect;
    }
    space.index = bn_index_build(rects, n_blocks, arena);
    int *block_of_cell = BN_NEW(arena, int, space.n_cells);
    space.block_of_cell = block_of_cell;
    for (int i = 0; i < n_blocks; i++) {
        for (int k = 0; k < blocks[i].n_cells; k++) *block_of_cell++ = i;
        find_neighbours(&space, i, arena);
    }
    return space;
}

BnPortals bn_space_find_portals(const BnSpace *space, int block, BnArena *arena, BnArena *scratch) {
    const BnSpaceBlock *own = &space->blocks[block];
    BnArenaMark mark = bn_arena_mark(scratch);
    const BnBlock **blocks = BN_NEW(scratch, const BnBlock *, own->n_neighbours);
    for (int i = 0; i < own->n_neighbours; i++)
        blocks[i] = &space->blocks[own->neighbours[i]].block;
    BnPortals portals = bn_find_portals(blocks, own->n_neighbours, arena, scratch);
    bn_arena_rewind(scratch, mark);
    return portals;
}
