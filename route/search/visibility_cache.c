/* Caches each node's neighbours up to a limit on memory. Threads publish them by compare-and-swap,
 * with no lock. */
#include "route/search/visibility_cache.h"

#include <stdlib.h>

/* Bytes. Once the cache is this large, further neighbours are scanned each time. */
#define MAX_CACHE_BYTES ((size_t)64 << 20)

BnVisCache *bn_vis_cache_new(const BnNavmesh *navmesh, BnArena *arena, BnArena *scratch) {
    BnVisCache *cache = BN_NEW0(arena, BnVisCache, 1);
    cache->nodes = bn_find_vis_nodes(navmesh, arena, scratch);
    cache->neighbours = BN_NEW0(arena, _Atomic(BnNeighbours *), cache->nodes.count);
    for (int i = 0; i < navmesh->links.count; i++)
        if (navmesh->links.at[i].link.kind == BN_LINK_TELEPORT) BN_PUSH(arena, cache->teleports, i);
    return cache;
}

void bn_vis_cache_clear(BnVisCache *cache) {
    for (int i = 0; i < cache->nodes.count; i++) free(cache->neighbours[i]);
}

const BnNeighbours *bn_vis_cache_fill(BnVisCache *cache, int node, BnVisScanner *scanner) {
    const BnNeighbours *neighbours = bn_scan(scanner, &cache->nodes.all[node]);
    BnNeighbours *copy = cache->size < MAX_CACHE_BYTES ? bn_neighbours_copy(neighbours) : NULL,
                 *none = NULL;
    if (copy && atomic_compare_exchange_strong(&cache->neighbours[node], &none, copy))
        cache->size += bn_neighbours_size(neighbours);
    else
        free(copy);
    return neighbours;
}
