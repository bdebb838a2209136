/* A lazy visibility graph: a navmesh's nodes, and the neighbours of each, which are scanned when a
 * search first needs them. They depend on the navmesh alone, so the cache changes speed and never
 * an answer. */
#pragma once

#include <stdatomic.h>

#include "route/search/visibility.h"

typedef struct BnChart {
    BnTurns turns;
    BN_LIST(int) teleports;     /* indices of the navmesh's links */
    _Atomic(BnSight *) *sights; /* for each node; NULL until cached */
    atomic_size_t size;         /* bytes cached */
} BnChart;

/* Lives in `arena`, but must be cleared before that is freed. */
BnChart *bn_chart_new(const BnMesh *mesh, BnArena *arena, BnArena *scratch);
void bn_chart_clear(BnChart *chart);

const BnSight *bn_chart_look(BnChart *chart, int turn, BnLooker *looker);

/* A node's neighbours. Any thread, each with its own scanner. The result is valid until that
 * scanner's next scan. */
static inline const BnSight *bn_chart_sight(BnChart *chart, int turn, BnLooker *looker) {
    const BnSight *kept = atomic_load_explicit(&chart->sights[turn], memory_order_acquire);
    return kept ? kept : bn_chart_look(chart, turn, looker);
}
