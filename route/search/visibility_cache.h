/* A lazy visibility graph: a navmesh's nodes, and the neighbours of each, which are scanned when a
 * search first needs them. They depend on the navmesh alone, so the cache changes speed and never
 * an answer. */
#pragma once

#include <stdatomic.h>

#include "route/search/visibility.h"

typedef struct BnVisCache {
    BnVisNodes nodes;
    BN_LIST(int) teleports;              /* indices of the navmesh's links */
    _Atomic(BnNeighbours *) *neighbours; /* for each node; NULL until cached */
    atomic_size_t size;                  /* bytes cached */
} BnVisCache;

/* Lives in `arena`, but must be cleared before that is freed. */
BnVisCache *bn_vis_cache_new(const BnNavmesh *navmesh, BnArena *arena, BnArena *scratch);
void bn_vis_cache_clear(BnVisCache *cache);

/* What bn_vis_cache_get does for a node that is not cached yet. */
const BnNeighbours *bn_vis_cache_fill(BnVisCache *cache, int node, BnVisScanner *scanner);

/* A node's neighbours. Any thread, each with its own scanner. The result is valid until that
 * scanner's next scan. */
static inline const BnNeighbours *bn_vis_cache_get(BnVisCache *cache, int node,
                                                   BnVisScanner *scanner) {
    const BnNeighbours *cached =
        atomic_load_explicit(&cache->neighbours[node], memory_order_acquire);
    return cached ? cached : bn_vis_cache_fill(cache, node, scanner);
}
