/* The hub tables, which give a cheapest route's nodes with no search. They never change once
 * made. */
#pragma once

#include "route/hub_tables/glimpses.h"
#include "route/hub_tables/hubs.h"

typedef struct BnTables {
    const BnTurns *turns;
    BnHubs hubs;
    const BnGlimpses *starts, *goals; /* for each polygon */
} BnTables;

/* Lives in `arena`. */
const BnTables *bn_tables_new(BnChart *chart, BnCancelToken cancel, BnArena *arena,
                              BnArena *scratch);

/* The nodes from start to goal, in `scratch`; empty if no way has a node. `costs` has INFINITY for
 * each node, and is left so. */
BnTurnList bn_tables_turns(const BnTables *tables, BnSpot start, BnSpot goal, float *costs,
                           BnArena *scratch);
