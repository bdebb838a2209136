/* Labels the connected components of a block's air, and flood fills the graph of those components.
 * Both are breadth-first searches. */
#include "measure/flood/pockets.h"

#include "base/int_map.h"
#include "base/work.h"
#include "measure/flood/airflow.h"

typedef BN_LIST(int) Indices;

/* The list that BnPocketExit indexes. */
static Indices blocks_near(const BnSpace *space, int block, BnArena *scratch) {
    Indices near = {0};
    BN_RESERVE(scratch, near, 16);
    for (int i = 0; i < space->blocks[block].n_neighbours; i++)
        BN_PUSH(scratch, near, space->blocks[block].neighbours[i]);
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
    int near = 0;
    while (near < finder->near.count && finder->near.at[near] != block) near++;
    if (near < finder->near.count)
        BN_PUSH(finder->scratch, finder->exits, (BnPocketExit){near, cell});
}

static void drop_exits_to_void(Finder *finder) {
    int count = 0;
    for (int i = 0; i < finder->exits.count; i++) {
        BnPocketExit exit = finder->exits.at[i];
        const BnBlock *block = &finder->space->blocks[finder->near.at[exit.block]].block;
        if (!bn_cell_is_void(&block->cells[exit.cell])) finder->exits.at[count++] = exit;
    }
    finder->exits.count = count;
}

/* Most portals lead to a cell that is in the pocket already. */
static void spread_from(Finder *finder, int cell, BnBeamLog *log) {
    const BnSpaceBlock *own = &finder->space->blocks[finder->block];
    const int *first = &own->portals.first[cell - own->first_cell];
    for (const BnPortal *portal = own->portals.at + first[0]; portal < own->portals.at + first[1];
         portal++)
        if (portal->neighbour || finder->of_cell[portal->cell] != finder->pocket)
            bn_follow_air_through(finder->space, cell, portal, log, visit, finder);
}

static BnPocket fill_pocket(Finder *finder, int first, BnBeamLog *log, BnArena *arena) {
    BnPocket pocket = {0};
    finder->queue.count = finder->exits.count = 0;
    if (!bn_space_cell(finder->space, first)->hairline)
        BN_PUSH(finder->scratch, finder->queue, first);
    for (int i = 0; i < finder->queue.count; i++) {
        const BnCell *cell = bn_space_cell(finder->space, finder->queue.at[i]);
        pocket.is_void |= bn_cell_is_void(cell);
        pocket.has_platform |= cell->platform;
        spread_from(finder, finder->queue.at[i], log);
    }
    if (pocket.is_void) drop_exits_to_void(finder);
    pocket.exits = BN_COPY(arena, finder->exits.at, finder->exits.count);
    pocket.n_exits = finder->exits.count;
    return pocket;
}

BnPockets bn_find_pockets(const BnSpace *space, int block, BnArena *arena, BnArena *scratch) {
    bn_spend_ticks((int64_t)space->blocks[block].block.n_cells * 5);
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

void bn_thin_exits(const BnSpace *space, const BnPockets *pockets, int block, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Indices near = blocks_near(space, block, scratch);
    BnIntMap last_from = {0}; /* for each pocket beyond: the last one here that has an exit to it */
    for (int i = 0; i < pockets[block].count; i++) {
        BnPocket *pocket = &pockets[block].at[i];
        int count = 0;
        for (int k = 0; k < pocket->n_exits; k++) {
            BnPocketExit exit = pocket->exits[k];
            int beyond = pockets[near.at[exit.block]].of_cell[exit.cell];
            uint64_t key = (uint64_t)exit.block << 32 | (uint32_t)beyond;
            const BnIntMapEntry *known = bn_int_map_find(&last_from, key);
            if (known && known->value == i) continue;
            bn_int_map_add(&last_from, key, i, scratch);
            pocket->exits[count++] = exit;
        }
        pocket->n_exits = count;
    }
    bn_arena_rewind(scratch, mark);
}

typedef struct Reached {
    int block, pocket;
} Reached;

typedef struct Flooder {
    const BnSpace *space;
    const BnPockets *pockets;
    const int *first; /* for each block: the number of pockets in those before it */
    Indices *near;    /* for each block; empty until it is needed */
    bool *is_reached; /* for each pocket */
    Reached *queue;
    int n_queued, n_spread;
    bool has_reached_void;
    BnArena *scratch;
} Flooder;

/* Another flood of the same pockets, which has reached nothing yet. */
static Flooder restarted(Flooder flooder) {
    int count = flooder.first[flooder.space->n_blocks];
    flooder.is_reached = BN_NEW0(flooder.scratch, bool, count);
    flooder.queue = BN_NEW(flooder.scratch, Reached, count);
    flooder.n_queued = flooder.n_spread = 0;
    flooder.has_reached_void = false;
    return flooder;
}

static Flooder flooder_of(const BnSpace *space, const BnPockets *pockets, BnArena *scratch) {
    int *first = BN_NEW0(scratch, int, space->n_blocks + 1);
    for (int i = 0; i < space->n_blocks; i++) first[i + 1] = first[i] + pockets[i].count;
    return restarted((Flooder){space, pockets, first, BN_NEW0(scratch, Indices, space->n_blocks),
                               .scratch = scratch});
}

static bool is_reached(const Flooder *flooder, int block, int cell) {
    return flooder->is_reached[flooder->first[block] + flooder->pockets[block].of_cell[cell]];
}

static void enqueue_pocket(Flooder *flooder, int block, int pocket) {
    bool *is_known = &flooder->is_reached[flooder->first[block] + pocket];
    if (*is_known) return;
    *is_known = true;
    flooder->queue[flooder->n_queued++] = (Reached){block, pocket};
}

static void enqueue(Flooder *flooder, int block, int cell) {
    enqueue_pocket(flooder, block, flooder->pockets[block].of_cell[cell]);
}

static int block_beyond(Flooder *flooder, int from, BnPocketExit exit) {
    const BnSpaceBlock *block = &flooder->space->blocks[from];
    if (exit.block < block->n_neighbours) return block->neighbours[exit.block];
    Indices *near = &flooder->near[from];
    if (!near->count) *near = blocks_near(flooder->space, from, flooder->scratch);
    return near->at[exit.block];
}

static void spread(Flooder *flooder) {
    for (; flooder->n_spread < flooder->n_queued; flooder->n_spread++) {
        Reached at = flooder->queue[flooder->n_spread];
        const BnPocket *pocket = &flooder->pockets[at.block].at[at.pocket];
        flooder->has_reached_void |= pocket->is_void;
        for (int i = 0; i < pocket->n_exits; i++)
            enqueue(flooder, block_beyond(flooder, at.block, pocket->exits[i]),
                    pocket->exits[i].cell);
    }
}

static void flood_the_void(Flooder *flooder) {
    for (int i = 0; i < flooder->space->n_blocks; i++)
        for (int k = 0; k < flooder->pockets[i].count; k++)
            if (flooder->pockets[i].at[k].is_void) enqueue_pocket(flooder, i, k);
    spread(flooder);
}

/* Floods the air that touches an absent tile, unless a separate flood from the void gets there. */
static void flood_from_absent(Flooder *flooder, const BnIndex *absent) {
    Flooder outside = restarted(*flooder);
    flood_the_void(&outside);
    for (int i = 0; i < flooder->space->n_blocks; i++) {
        const BnBlock *block = &flooder->space->blocks[i].block;
        if (!bn_index_meets(absent, bn_rect_grown(block->rect, BN_POCKET_RADIUS))) continue;
        for (int k = 0; k < block->n_cells; k++)
            if (!is_reached(&outside, i, k) && !block->cells[k].hairline &&
                bn_index_meets(absent, block->cells[k].rect))
                enqueue(flooder, i, k);
    }
    spread(flooder);
}

static void mark_cells(const Flooder *flooder, int block, bool *inside) {
    const BnPockets *pockets = &flooder->pockets[block];
    const bool *reached = flooder->is_reached + flooder->first[block];
    int n_cells = flooder->space->blocks[block].block.n_cells, n_reached = 0;
    for (int i = 0; i < pockets->count; i++) n_reached += reached[i];
    if (n_reached == 0 || n_reached == pockets->count)
        memset(inside, n_reached > 0, (size_t)n_cells);
    else
        for (int i = 0; i < n_cells; i++) inside[i] = reached[pockets->of_cell[i]];
}

static bool has_platform_outside(const Flooder *flooder, int block) {
    const BnPockets *pockets = &flooder->pockets[block];
    for (int i = 0; i < pockets->count; i++)
        if (pockets->at[i].has_platform && !flooder->is_reached[flooder->first[block] + i])
            return true;
    return false;
}

bool bn_flood_pockets(BnPocketFlood *flood, bool *inside, BnArena *scratch) {
    const BnSpace *space = flood->space;
    Flooder flooder = flooder_of(space, flood->pockets, scratch);
    for (int i = 0; i < flood->n_seeds; i++) {
        if (flood->seed_cells[i] < 0) continue;
        int block = space->block_of_cell[flood->seed_cells[i]];
        enqueue(&flooder, block, flood->seed_cells[i] - space->blocks[block].first_cell);
    }
    spread(&flooder);
    flood->leaks |= flooder.has_reached_void;
    if (flood->leaks) flood_the_void(&flooder);
    if (flood->absent->count) flood_from_absent(&flooder, flood->absent);
    for (int i = 0; i < space->n_blocks; i++)
        if (space->blocks[i].block.n_cells)
            mark_cells(&flooder, i, inside + space->blocks[i].first_cell);
    for (int i = 0; i < space->n_blocks; i++)
        if (has_platform_outside(&flooder, i)) bn_flood_platforms(space, i, inside);
    return flood->leaks || !flooder.has_reached_void;
}
