/* A mesh's turns, and what each has in sight. A sight is worked out when a search first needs it,
 * and depends on the mesh alone, so what has been kept changes speed and never an answer. */
#pragma once

#include <stdatomic.h>

#include "route/search/visibility.h"

typedef struct BnChart {
    BnTurns turns;
    BN_LIST(int) teleports;     /* of the hops */
    _Atomic(BnSight *) *sights; /* for each turn; NULL until it is kept */
    atomic_size_t size;         /* bytes of those */
} BnChart;

/* Lives in `arena`, but must be cleared before that is freed. */
BnChart *bn_chart_new(const BnMesh *mesh, BnArena *arena, BnArena *scratch);
void bn_chart_clear(BnChart *chart);

const BnSight *bn_chart_look(BnChart *chart, int turn, BnLooker *looker);

/* Any thread, each with its own looker. The answer holds until that looks again. */
static inline const BnSight *bn_chart_sight(BnChart *chart, int turn, BnLooker *looker) {
    const BnSight *kept = atomic_load_explicit(&chart->sights[turn], memory_order_acquire);
    return kept ? kept : bn_chart_look(chart, turn, looker);
}
