/* Labels the connected components of a block's air, and flood fills the graph of those components.
 * Both are breadth-first searches. */
#include "measure/flood/pockets.h"

#include "measure/flood/airflow.h"

typedef BN_LIST(int) Indices;

static Indices blocks_near(const BnSpace *space, int block, BnArena *scratch) {
    Indices near = {0};
    BN_RESERVE(scratch, near, 16);
    BN_INDEX_EACH (other, &space->index,
                   bn_rect_grown(space->blocks[block].block.rect, BN_POCKET_RADIUS))
        BN_PUSH(scratch, near, other);
    return near;
}

typedef struct Finder {
    const BnSpace *space;
    int block, pocket;
    Indices near, queue;
    int *of_cell;
    BN_LIST(BnPocketExit) exits;
    BnArena *scratch;
} Finder;

/* Only a direct portal is sure to let air flow both ways, so only that extends the pocket. Any
 * other flow is an exit. */
static void visit(void *user, int to, const BnPortal *portal) {
    Finder *finder = user;
    const BnSpace *space = finder->space;
    int block = space->block_of_cell[to], cell = to - space->blocks[block].first_cell;
    if (block == finder->block && finder->of_cell[cell] == finder->pocket) return;
    if (block == finder->block && !portal->neighbour && portal->cell == cell &&
        !bn_space_cell(space, to)->hairline) {
        finder->of_cell[cell] = finder->pocket;
        BN_PUSH(finder->scratch, finder->queue, to);
        return;
    }
    for (int i = 0; i < finder->near.count; i++)
        if (finder->near.at[i] == block)
            BN_PUSH(finder->scratch, finder->exits, (BnPocketExit){i, cell});
}

static BnPocket fill_pocket(Finder *finder, int first, BnBeamLog *log, BnArena *arena) {
    BnPocket pocket = {0};
    finder->queue.count = finder->exits.count = 0;
    if (!bn_space_cell(finder->space, first)->hairline)
        BN_PUSH(finder->scratch, finder->queue, first);
    for (int i = 0; i < finder->queue.count; i++) {
        pocket.is_void |= bn_cell_is_void(bn_space_cell(finder->space, finder->queue.at[i]));
        bn_follow_air(finder->space, finder->queue.at[i], log, visit, finder);
    }
    if (pocket.is_void) return pocket;
    pocket.exits = BN_COPY(arena, finder->exits.at, finder->exits.count);
    pocket.n_exits = finder->exits.count;
    return pocket;
}

BnPockets bn_find_pockets(const BnSpace *space, int block, BnArena *arena, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    const BnSpaceBlock *own = &space->blocks[block];
    Finder finder = {.space = space,
                     .block = block,
                     .near = blocks_near(space, block, scratch),
                     .of_cell = BN_NEW(arena, int, own->block.n_cells),
                     .scratch = scratch};
    BnBeamLog *log = BN_NEW(scratch, BnBeamLog, 1);
    BN_LIST(BnPocket) all = {0};
    for (int i = 0; i < own->block.n_cells; i++) finder.of_cell[i] = -1;
    for (int i = 0; i < own->block.n_cells; i++) {
        if (finder.of_cell[i] >= 0) continue;
        finder.of_cell[i] = finder.pocket = all.count;
        BN_PUSH(scratch, all, fill_pocket(&finder, own->first_cell + i, log, arena));
    }
    BnPockets pockets = {finder.of_cell, BN_COPY(arena, all.at, all.count), all.count};
    bn_arena_rewind(scratch, mark);
    return pockets;
}

typedef struct Reached {
    int block, pocket;
} Reached;

typedef struct Flooder {
    const BnPockets *pockets;
    bool **is_reached; /* for each pocket of each block */
    BN_LIST(Reached) queue;
    BnArena *scratch;
} Flooder;

static void enqueue(Flooder *flooder, int block, int cell) {
    int pocket = flooder->pockets[block].of_cell[cell];
    if (flooder->is_reached[block][pocket]) return;
    flooder->is_reached[block][pocket] = true;
    BN_PUSH(flooder->scratch, flooder->queue, (Reached){block, pocket});
}

bool bn_flood_pockets(const BnSpace *space, const BnPockets *pockets, const int *seed_cells,
                      int n_seeds, bool *inside, BnArena *scratch) {
    Flooder flooder = {pockets, BN_NEW(scratch, bool *, space->n_blocks), .scratch = scratch};
    Indices *near = BN_NEW0(scratch, Indices, space->n_blocks);
    for (int i = 0; i < space->n_blocks; i++)
        flooder.is_reached[i] = BN_NEW0(scratch, bool, pockets[i].count);
    for (int i = 0; i < n_seeds; i++) {
        if (seed_cells[i] < 0) continue;
        int block = space->block_of_cell[seed_cells[i]];
        enqueue(&flooder, block, seed_cells[i] - space->blocks[block].first_cell);
    }
    for (int i = 0; i < flooder.queue.count; i++) {
        int block = flooder.queue.at[i].block;
        const BnPocket *pocket = &pockets[block].at[flooder.queue.at[i].pocket];
        if (pocket->is_void) return false;
        if (!near[block].count) near[block] = blocks_near(space, block, scratch);
        for (const BnPocketExit *exit = pocket->exits; exit < pocket->exits + pocket->n_exits;
             exit++)
            enqueue(&flooder, near[block].at[exit->block], exit->cell);
    }
    for (int i = 0; i < space->n_blocks; i++)
        for (int k = 0; k < space->blocks[i].block.n_cells; k++)
            *inside++ = flooder.is_reached[i][pockets[i].of_cell[k]];
    return true;
}
