/* Caches each node's neighbours up to a limit on memory. Threads publish them by compare-and-swap,
 * with no lock. */
#include "route/search/visibility_cache.h"

#include <stdlib.h>

/* Bytes. Once the cache is this large, further neighbours are scanned each time. */
#define MOST_KEPT ((size_t)64 << 20)

BnVisCache *bn_vis_cache_new(const BnNavmesh *mesh, BnArena *arena, BnArena *scratch) {
    BnVisCache *chart = BN_NEW0(arena, BnVisCache, 1);
    chart->turns = bn_find_vis_nodes(mesh, arena, scratch);
    chart->sights = BN_NEW0(arena, _Atomic(BnNeighbours *), chart->turns.count);
    for (int i = 0; i < mesh->hops.count; i++)
        if (mesh->hops.at[i].link.kind == BN_LINK_TELEPORT) BN_PUSH(arena, chart->teleports, i);
    return chart;
}

void bn_vis_cache_clear(BnVisCache *chart) {
    for (int i = 0; i < chart->turns.count; i++) free(chart->sights[i]);
}

const BnNeighbours *bn_vis_cache_fill(BnVisCache *chart, int turn, BnVisScanner *looker) {
    const BnNeighbours *sight = bn_scan(looker, &chart->turns.all[turn]);
    BnNeighbours *copy = chart->size < MOST_KEPT ? bn_neighbours_copy(sight) : NULL, *none = NULL;
    if (copy && atomic_compare_exchange_strong(&chart->sights[turn], &none, copy))
        chart->size += bn_neighbours_size(sight);
    else
        free(copy);
    return sight;
}
