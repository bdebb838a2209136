/* Keeps one result for each cell, made when it is first asked for. A result is a pure function of
 * the cells near it, so any thread may make it. Results are stored by block, and two caches can
 * share the blocks that no change is near. */
#pragma once

#include <stdatomic.h>

#include "route/agent/agent_space.h"

typedef struct BnCachedBlock BnCachedBlock;

typedef struct BnCellCache {
    const BnAgentSpace *agent;
    _Atomic(BnCachedBlock *) *blocks; /* by slot; NULL until one of its cells is asked for */
} BnCellCache;

/* How a result is made. It refers to other cells by BnBlockRef, since their indices shift. */
typedef struct BnCellStage {
    const void *(*make)(const void *context, int cell, BnArena *scratch);
    const void *(*copy)(const void *result, BnArena *arena); /* with all that it points to */
} BnCellStage;

/* An empty cache, whose table lives in `arena`. */
BnCellCache bn_cell_cache_new(const BnAgentSpace *agent, BnArena *arena);

/* Also for a zeroed cache. */
void bn_cell_cache_clear(BnCellCache *cache);

bool bn_cell_cache_is_empty(const BnCellCache *cache);

/* Makes an empty cache share the blocks of `earlier` that are not `stale`. */
void bn_cell_cache_share(BnCellCache *cache, const BnCellCache *earlier, const bool *stale);

/* The result lives as long as the cache. `scratch` is left as it was. */
const void *bn_cell_cache_get(const BnCellCache *cache, int cell, const BnCellStage *stage,
                              const void *context, BnArena *scratch);
