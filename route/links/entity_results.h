/* Keeps the links of each entity as a counted result, which an update shares unless the entity or
 * what it looked at has changed. */
#pragma once

#include "route/links/entity_links.h"

typedef struct BnEntityResult {
    BnArena arena;
    BnFoundLinks links;
    BnHash key;      /* of the entity */
    BnHash triggers; /* for a push: of the entities that its flights came near */
    BnRect looked, arrival;
    const BnBox *visited; /* see BnLinkFinder */
    int n_visited;
} BnEntityResult;

typedef struct BnEntityInput {
    const BnNavmesh *navmesh;
    const BnEntityLink *at;
    int count;
    const BnIndex *changes;
} BnEntityInput;

/* Fills in `results`, with one BnEntityResult for each entity that the agent uses. `earlier` may be
 * NULL. Adds where links came or went to `altered`, which lives in `scratch`. The caller clears
 * `results`, even if this unwinds. */
void bn_find_entity_results(BnBlockResults *results, const BnBlockResults *earlier,
                            const BnEntityInput *input, BnRects *altered, BnParallel *parallel,
                            BnArena *arena, BnArena *scratch);
