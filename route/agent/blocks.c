/* Matches the blocks of two spaces by their squares, and counts references to their results. */
#include "route/agent/blocks.h"

#include <glib.h>

static bool have_one_square(BnRect a, BnRect b) {
    return bn_within2(a.low, b.low, 0) && bn_within2(a.high, b.high, 0);
}

/* The block of a space that has this square, or -1. It is usually the one at `guess`. */
static int block_with(const BnSpace *space, BnRect rect, int guess) {
    BnVec2 middle = bn_mix2(rect.low, rect.high, 0.5);
    bool is_guess =
        guess < space->n_blocks && have_one_square(space->blocks[guess].block.rect, rect);
    int found = is_guess ? guess : bn_index_next(&space->index, (BnRect){middle, middle}, 0);
    return found >= 0 && have_one_square(space->blocks[found].block.rect, rect) ? found : -1;
}

/* Grounds share the cells of a block that an edit has left alone. */
static bool is_unchanged(const BnBlockSlots *slots, int block, const BnBlockSlots *earlier,
                         int before) {
    const BnSpaceBlock *own = &slots->space->blocks[block], *old = &earlier->space->blocks[before];
    return own->block.cells == old->block.cells && own->block.n_cells == old->block.n_cells &&
           (!own->block.n_cells ||
            !memcmp(slots->inside + own->first_cell, earlier->inside + old->first_cell,
                    (size_t)own->block.n_cells));
}

BnBlockSlots bn_block_slots_new(const BnSpace *space, const bool *inside,
                                const BnBlockSlots *earlier, BnArena *arena) {
    int count = earlier ? MAX(earlier->count, space->n_blocks) : space->n_blocks;
    int *of_block = BN_NEW(arena, int, space->n_blocks), *blocks = BN_NEW(arena, int, count);
    BnBlockSlots slots = {space, inside, of_block, blocks, .count = count};
    BN_LIST(BnRect) changes = {0};
    for (int slot = 0; slot < count; slot++) blocks[slot] = -1;
    for (int block = 0, guess = 0; block < space->n_blocks; block++) {
        BnRect rect = space->blocks[block].block.rect;
        int before = earlier ? block_with(earlier->space, rect, guess) : -1;
        of_block[block] = before < 0 ? -1 : earlier->of_block[before];
        if (before < 0 || !is_unchanged(&slots, block, earlier, before))
            BN_PUSH(arena, changes, rect);
        if (before < 0) continue;
        blocks[of_block[block]] = block;
        guess = before + 1;
    }
    for (int before = 0; earlier && before < earlier->space->n_blocks; before++)
        if (blocks[earlier->of_block[before]] < 0)
            BN_PUSH(arena, changes, earlier->space->blocks[before].block.rect);
    for (int block = 0, slot = 0; block < space->n_blocks; block++) {
        if (of_block[block] >= 0) continue;
        while (blocks[slot] >= 0) slot++;
        of_block[block] = slot;
        blocks[slot] = block;
    }
    slots.changes = bn_index_build(changes.at, changes.count, arena);
    return slots;
}

bool *bn_blocks_near(const BnSpace *space, const BnIndex *areas, double reach, BnArena *arena) {
    bool *is_near = BN_NEW(arena, bool, space->n_blocks);
    for (int i = 0; i < space->n_blocks; i++)
        is_near[i] = bn_index_meets(areas, bn_rect_grown(space->blocks[i].block.rect, reach));
    return is_near;
}

void bn_block_results_start(BnBlockResults *results, const BnBlockSlots *slots,
                            const BnBlockResults *earlier, const bool *pending, size_t size,
                            BnArena *arena) {
    *results = (BnBlockResults){BN_NEW0(arena, void *, slots->count), slots->count};
    for (int block = 0; block < slots->space->n_blocks; block++) {
        int slot = slots->of_block[block];
        results->at[slot] = pending[block] ? g_atomic_rc_box_alloc0(size)
                                           : g_atomic_rc_box_acquire(earlier->at[slot]);
    }
}

static void clear_result(void *result) {
    bn_arena_free(result);
}

void bn_block_results_clear(BnBlockResults *results) {
    for (int slot = 0; slot < results->count; slot++)
        if (results->at[slot]) g_atomic_rc_box_release_full(results->at[slot], clear_result);
    *results = (BnBlockResults){0};
}

void bn_block_result_reserve(BnArena *arena, size_t size) {
    const size_t padding = 128; /* for aligning a dozen arrays */
    char *start = bn_arena_alloc(arena, size + padding);
    arena->next = start;
}

typedef struct Loop {
    BnBlockJob *job;
    void *context;
    BN_LIST(int) blocks;
} Loop;

static void run_job(void *context, int job, BnWorker *worker) {
    const Loop *loop = context;
    BnArenaMark mark = bn_arena_mark(&worker->lasting);
    loop->job(loop->context, loop->blocks.at[job], &worker->lasting, &worker->scratch);
    bn_arena_rewind(&worker->lasting, mark);
}

void bn_for_pending_blocks(BnParallel *parallel, BnBlockJob *job, void *context,
                           const bool *pending, int n_blocks, BnArena *scratch) {
    Loop loop = {.job = job, .context = context};
    for (int block = 0; block < n_blocks; block++)
        if (pending[block]) BN_PUSH(scratch, loop.blocks, block);
    bn_parallel_for(parallel, run_job, &loop, loop.blocks.count, 0);
    if (bn_parallel_failed(parallel)) bn_arena_unwind();
}
