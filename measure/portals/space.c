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

/* Its blocks have no neighbours yet. */
static BnSpace number_cells(const BnBlock *blocks, int n_blocks, BnArena *arena) {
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
    for (int i = 0; i < n_blocks; i++)
        for (int k = 0, count = blocks[i].n_cells; k < count; k++) *block_of_cell++ = i;
    return space;
}

BnSpace bn_space_of(const BnBlock *blocks, int n_blocks, BnArena *arena) {
    BnSpace space = number_cells(blocks, n_blocks, arena);
    for (int i = 0; i < n_blocks; i++) find_neighbours(&space, i, arena);
    return space;
}

int bn_space_find_block(const BnSpace *space, BnRect rect, int guess) {
    BnVec2 middle = bn_mix2(rect.low, rect.high, 0.5);
    BnRect point_rect = {middle, middle};
    if (guess < space->n_blocks && bn_rects_meet(space->blocks[guess].block.rect, point_rect))
        return guess;
    return bn_index_next(&space->index, point_rect, 0);
}

/* The blocks that two spaces have in the same place, and in the same order. */
typedef struct Matching {
    int *old_of_new, *new_of_old; /* or -1 */
    BnIndex others;               /* the rest of the blocks of both */
} Matching;

static bool lies_at(const BnSpaceBlock *block, BnRect rect) {
    return bn_within2(block->block.rect.low, rect.low, 0) &&
           bn_within2(block->block.rect.high, rect.high, 0);
}

static Matching match_blocks(const BnSpace *space, const BnSpace *earlier, BnArena *scratch) {
    Matching matching = {.old_of_new = BN_NEW(scratch, int, space->n_blocks),
                         .new_of_old = BN_NEW(scratch, int, earlier->n_blocks)};
    BN_LIST(BnRect) others = {0};
    for (int i = 0; i < earlier->n_blocks; i++) matching.new_of_old[i] = -1;
    for (int i = 0, next = 0; i < space->n_blocks; i++) {
        BnRect rect = space->blocks[i].block.rect;
        int old = bn_space_find_block(earlier, rect, next);
        bool is_same = old >= next && lies_at(&earlier->blocks[old], rect);
        matching.old_of_new[i] = is_same ? old : -1;
        if (is_same) {
            matching.new_of_old[old] = i;
            next = old + 1;
        } else {
            BN_PUSH(scratch, others, rect);
        }
    }
    for (int i = 0; i < earlier->n_blocks; i++)
        if (matching.new_of_old[i] < 0) BN_PUSH(scratch, others, earlier->blocks[i].block.rect);
    matching.others = bn_index_build(others.at, others.count, scratch);
    return matching;
}

BnSpace bn_space_after(const BnSpace *earlier, const BnBlock *blocks, int n_blocks, BnArena *arena,
                       BnArena *scratch) {
    BnSpace space = number_cells(blocks, n_blocks, arena);
    Matching matching = match_blocks(&space, earlier, scratch);
    for (int i = 0; i < n_blocks; i++) {
        if (bn_index_meets(&matching.others, blocks[i].rect)) {
            find_neighbours(&space, i, arena);
            continue;
        }
        const BnSpaceBlock *old = &earlier->blocks[matching.old_of_new[i]];
        int *neighbours = BN_NEW(arena, int, old->n_neighbours);
        for (int k = 0; k < old->n_neighbours; k++)
            neighbours[k] = matching.new_of_old[old->neighbours[k]];
        space.blocks[i].neighbours = neighbours;
        space.blocks[i].n_neighbours = old->n_neighbours;
    }
    return space;
}

BnPortals bn_space_find_portals(const BnSpace *space, int block, const BnPortals *earlier,
                                BnArena *arena, BnArena *scratch) {
    const BnSpaceBlock *own = &space->blocks[block];
    BnArenaMark mark = bn_arena_mark(scratch);
    const BnBlock **blocks = BN_NEW(scratch, const BnBlock *, own->n_neighbours);
    for (int i = 0; i < own->n_neighbours; i++)
        blocks[i] = &space->blocks[own->neighbours[i]].block;
    BnPortals portals = bn_find_portals(blocks, own->n_neighbours, earlier, arena, scratch);
    bn_arena_rewind(scratch, mark);
    return portals;
}
