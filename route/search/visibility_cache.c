/* Caches each node's neighbours up to a limit on memory. Threads publish them by compare-and-swap,
 * with no lock. */
#include "route/search/visibility_cache.h"

#include <stdlib.h>

/* Bytes. Once the cache is this large, further neighbours are scanned each time. */
#define MOST_KEPT ((size_t)64 << 20)

BnChart *bn_chart_new(const BnMesh *mesh, BnArena *arena, BnArena *scratch) {
    BnChart *chart = BN_NEW0(arena, BnChart, 1);
    chart->turns = bn_find_turns(mesh, arena, scratch);
    chart->sights = BN_NEW0(arena, _Atomic(BnSight *), chart->turns.count);
    for (int i = 0; i < mesh->hops.count; i++)
        if (mesh->hops.at[i].link.kind == BN_LINK_TELEPORT) BN_PUSH(arena, chart->teleports, i);
    return chart;
}

void bn_chart_clear(BnChart *chart) {
    for (int i = 0; i < chart->turns.count; i++) free(chart->sights[i]);
}

const BnSight *bn_chart_look(BnChart *chart, int turn, BnLooker *looker) {
    const BnSight *sight = bn_look(looker, &chart->turns.all[turn]);
    BnSight *copy = chart->size < MOST_KEPT ? bn_sight_copy(sight) : NULL, *none = NULL;
    if (copy && atomic_compare_exchange_strong(&chart->sights[turn], &none, copy))
        chart->size += bn_sight_size(sight);
    else
        free(copy);
    return sight;
}
