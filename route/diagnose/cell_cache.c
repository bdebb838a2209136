/* Results are read without a lock. They are made without one too, and only copied into their
 * block's arena under its lock, so two threads may make the same result but only one keeps it. */
#include "route/diagnose/cell_cache.h"

#include <glib.h>

#include "base/work.h"

typedef _Atomic(const void *) Result;

/* Reference counted. */
struct BnCachedBlock {
    Result *results; /* for each cell */
    GMutex lock;     /* guards the arena */
    BnArena arena;
};

static void clear_block(void *data) {
    BnCachedBlock *block = data;
    g_mutex_clear(&block->lock);
    bn_arena_free(&block->arena);
}

static void unref_block(BnCachedBlock *block) {
    if (block) g_atomic_rc_box_release_full(block, clear_block);
}

BnCellCache bn_cell_cache_new(const BnAgentSpace *agent, BnArena *arena) {
    return (BnCellCache){agent, BN_NEW0(arena, _Atomic(BnCachedBlock *), agent->slots.count)};
}

void bn_cell_cache_clear(BnCellCache *cache) {
    for (int slot = 0; cache->blocks && slot < cache->agent->slots.count; slot++)
        unref_block(cache->blocks[slot]);
    cache->blocks = NULL;
}

bool bn_cell_cache_is_empty(const BnCellCache *cache) {
    for (int slot = 0; slot < cache->agent->slots.count; slot++)
        if (cache->blocks[slot]) return false;
    return true;
}

void bn_cell_cache_share(BnCellCache *cache, const BnCellCache *earlier, const bool *stale) {
    const BnAgentSpace *agent = cache->agent;
    for (int i = 0; i < agent->space->n_blocks; i++) {
        int slot = agent->slots.of_block[i];
        BnCachedBlock *block = stale[i] ? NULL : earlier->blocks[slot];
        if (block) cache->blocks[slot] = g_atomic_rc_box_acquire(block);
    }
}

static BnCachedBlock *block_in(const BnCellCache *cache, int slot) {
    BnCachedBlock *known = cache->blocks[slot];
    if (known) return known;
    const BnAgentSpace *agent = cache->agent;
    BnArena arena = {0};
    Result *results =
        BN_NEW0(&arena, Result, agent->space->blocks[agent->slots.blocks[slot]].block.n_cells);
    BnCachedBlock *own = g_atomic_rc_box_new(BnCachedBlock);
    *own = (BnCachedBlock){.results = results, .arena = arena};
    g_mutex_init(&own->lock);
    if (atomic_compare_exchange_strong(&cache->blocks[slot], &known, own)) return own;
    unref_block(own);
    return known;
}

typedef struct Copying {
    const BnCellStage *stage;
    const void *draft;
    Result *result;
    BnArena *arena;
} Copying;

static void copy_result(void *context) {
    const Copying *copying = context;
    if (!*copying->result) *copying->result = copying->stage->copy(copying->draft, copying->arena);
}

const void *bn_cell_cache_get(const BnCellCache *cache, int cell, const BnCellStage *stage,
                              const void *context, BnArena *scratch) {
    BnBlockRef ref = bn_cell_ref(cache->agent, cell);
    BnCachedBlock *block = block_in(cache, ref.slot);
    Result *result = &block->results[ref.index];
    if (*result) return *result;
    BnArenaMark mark = bn_arena_mark(scratch);
    Copying copying = {stage, stage->make(context, cell, scratch), result, &block->arena};
    BnWork *work = bn_stop_counting(); /* a query may want the lock between two steps */
    g_mutex_lock(&block->lock);
    bool done = bn_arena_try(copy_result, &copying);
    g_mutex_unlock(&block->lock);
    bn_resume_counting(work);
    if (!done) bn_arena_unwind();
    bn_arena_rewind(scratch, mark);
    return *result;
}
