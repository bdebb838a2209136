/* Matches the blocks of two spaces by their squares, and their cells by content, and counts
 * references to the blocks' results. */
#include "route/agent/blocks.h"

#include <glib.h>

#include "base/hash.h"
#include "base/int_map.h"
#include "measure/cells/identical.h"

typedef struct Matcher {
    const BnBlockSlots *slots, *earlier;
    BN_LIST(BnRect) blocks, cells; /* that have changed */
    BnArena *arena, *scratch;
} Matcher;

/* A block's cells, with their inside flags. */
typedef struct Cells {
    const BnCell *at;
    const bool *inside;
    int count;
} Cells;

static Cells cells_in(const BnBlockSlots *slots, int block) {
    const BnSpaceBlock *own = &slots->space->blocks[block];
    return (Cells){own->block.cells, slots->inside + own->first_cell, own->block.n_cells};
}

/* The block of a space that has this square, or -1. It is usually the one at `guess`. */
static int block_with(const BnSpace *space, BnRect rect, int guess) {
    int found = bn_space_find_block(space, rect, guess);
    return found >= 0 && bn_rects_equal(space->blocks[found].block.rect, rect) ? found : -1;
}

/* Grounds share the cells of a block that an edit has left alone. */
static bool are_shared(Cells own, Cells old) {
    return own.at == old.at && own.count == old.count &&
           (!own.count || bn_same_bytes(own.inside, old.inside, (size_t)own.count));
}

static bool is_kept(Cells own, int index, Cells old, int before) {
    return own.inside[index] == old.inside[before] &&
           bn_cells_identical(&own.at[index], &old.at[before]);
}

static uint64_t key_of(const BnCell *cell) {
    return bn_checksum((BnRect[]){cell->rect, {{cell->floor.base, cell->ceiling.base}, {0, 0}}},
                       2 * sizeof(BnRect));
}

/* For each cell, an identical old one, or -1. Most follow the one before them. */
static int *find_identical(Cells own, Cells old, BnArena *arena, BnArena *scratch) {
    int *found = BN_NEW(arena, int, own.count);
    BnIntMap by_key = {0};
    bn_int_map_reserve(&by_key, old.count, scratch);
    for (int i = 0; i < old.count; i++) bn_int_map_add(&by_key, key_of(&old.at[i]), i, scratch);
    for (int i = 0, next = 0; i < own.count; next = found[i++] + 1) {
        found[i] = next;
        if (next < old.count && is_kept(own, i, old, next)) continue;
        const BnIntMapEntry *entry = bn_int_map_find(&by_key, key_of(&own.at[i]));
        while (entry && !is_kept(own, i, old, entry->value))
            entry = bn_int_map_next(&by_key, entry);
        found[i] = entry ? entry->value : -1;
    }
    return found;
}

/* By patience sorting. */
void bn_keep_increasing(int *values, int count, BnArena *scratch) {
    int *tails = BN_NEW(scratch, int, count), *previous = BN_NEW(scratch, int, count), length = 0;
    for (int i = 0; i < count; i++) {
        if (values[i] < 0) continue;
        int low = length && values[tails[length - 1]] >= values[i] ? 0 : length;
        for (int high = length; low < high;) {
            int middle = (low + high) / 2;
            if (values[tails[middle]] < values[i])
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? tails[low - 1] : -1;
        tails[low] = i;
        length += low == length;
    }
    for (int i = count - 1, kept = length ? tails[length - 1] : -1; i >= 0; i--)
        if (i == kept)
            kept = previous[i];
        else
            values[i] = -1;
}

static void add_unmatched(Matcher *matcher, Cells cells, const int *matches) {
    for (int i = 0; i < cells.count; i++)
        if (matches[i] < 0) BN_PUSH(matcher->arena, matcher->cells, cells.at[i].rect);
}

static BnRenumbering match_cells(Matcher *matcher, int block, int before) {
    Cells own = cells_in(matcher->slots, block), old = cells_in(matcher->earlier, before);
    if (are_shared(own, old)) return (BnRenumbering){0};
    BN_PUSH(matcher->arena, matcher->blocks, matcher->slots->space->blocks[block].block.rect);
    int *earlier = find_identical(own, old, matcher->arena, matcher->scratch);
    bn_keep_increasing(earlier, own.count, matcher->scratch);
    int *later = BN_NEW(matcher->arena, int, old.count);
    for (int i = 0; i < old.count; i++) later[i] = -1;
    for (int i = 0; i < own.count; i++)
        if (earlier[i] >= 0) later[earlier[i]] = i;
    add_unmatched(matcher, own, earlier);
    add_unmatched(matcher, old, later);
    return (BnRenumbering){earlier, later, false};
}

static void add_whole_block(Matcher *matcher, const BnSpace *space, int block) {
    BN_PUSH(matcher->arena, matcher->blocks, space->blocks[block].block.rect);
    BN_PUSH(matcher->arena, matcher->cells, space->blocks[block].block.rect);
}

BnBlockSlots bn_block_slots_new(const BnSpace *space, const bool *inside,
                                const BnBlockSlots *earlier, BnArena *arena, BnArena *scratch) {
    int count = earlier ? MAX(earlier->count, space->n_blocks) : space->n_blocks;
    int *of_block = BN_NEW(arena, int, space->n_blocks), *blocks = BN_NEW(arena, int, count);
    BnRenumbering *cells = BN_NEW(arena, BnRenumbering, count);
    BnBlockSlots slots = {space, inside, of_block, blocks, count, .cells = cells};
    Matcher matcher = {&slots, earlier, .arena = arena, .scratch = scratch};
    for (int slot = 0; slot < count; slot++) {
        blocks[slot] = -1;
        cells[slot] = (BnRenumbering){.is_new = true};
    }
    for (int block = 0, guess = 0; block < space->n_blocks; block++) {
        int before =
            earlier ? block_with(earlier->space, space->blocks[block].block.rect, guess) : -1;
        of_block[block] = before < 0 ? -1 : earlier->of_block[before];
        if (before < 0) continue;
        cells[of_block[block]] = match_cells(&matcher, block, before);
        blocks[of_block[block]] = block;
        guess = before + 1;
    }
    for (int before = 0; earlier && before < earlier->space->n_blocks; before++)
        if (blocks[earlier->of_block[before]] < 0)
            add_whole_block(&matcher, earlier->space, before);
    for (int block = 0, slot = 0; block < space->n_blocks; block++) {
        if (of_block[block] >= 0) continue;
        while (blocks[slot] >= 0) slot++;
        of_block[block] = slot;
        blocks[slot] = block;
        add_whole_block(&matcher, space, block);
    }
    slots.changes = bn_index_build(matcher.blocks.at, matcher.blocks.count, arena);
    slots.changed_cells = bn_index_build(matcher.cells.at, matcher.cells.count, arena);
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
