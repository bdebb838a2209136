/* A lazy visibility graph: a navmesh's nodes, and the neighbours of each, which are scanned when a
 * search first needs them. They depend on the navmesh alone, so the cache changes speed and never
 * an answer. */
#pragma once

#include <stdatomic.h>

#include "route/search/visibility.h"

typedef struct BnVisCache {
    BnVisNodes turns;
    BN_LIST(int) teleports;          /* indices of the navmesh's links */
    _Atomic(BnNeighbours *) *sights; /* for each node; NULL until cached */
    atomic_size_t size;              /* bytes cached */
} BnVisCache;

/* Lives in `arena`, but must be cleared before that is freed. */
BnVisCache *bn_vis_cache_new(const BnNavmesh *mesh, BnArena *arena, BnArena *scratch);
void bn_vis_cache_clear(BnVisCache *chart);

const BnNeighbours *bn_vis_cache_fill(BnVisCache *chart, int turn, BnVisScanner *looker);

/* A node's neighbours. Any thread, each with its own scanner. The result is valid until that
 * scanner's next scan. */
static inline const BnNeighbours *bn_vis_cache_get(BnVisCache *chart, int turn,
                                                   BnVisScanner *looker) {
    const BnNeighbours *kept = atomic_load_explicit(&chart->sights[turn], memory_order_acquire);
    return kept ? kept : bn_vis_cache_fill(chart, turn, looker);
}
