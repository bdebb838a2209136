/* The hub tables, which give a cheapest route's nodes with no search. They never change once
 * made. */
#pragma once

#include "route/hub_tables/glimpses.h"
#include "route/hub_tables/hubs.h"

typedef struct BnTables {
    const BnVisNodes *nodes;
    BnHubs hubs;
    const BnGlimpses *starts, *goals; /* for each polygon */
} BnTables;

/* Lives in `arena`. */
const BnTables *bn_tables_new(BnVisCache *cache, BnCancelToken cancel, BnArena *arena,
                              BnArena *scratch);

/* The nodes from start to goal, in `scratch`; empty if no way has a node. `costs` has INFINITY for
 * each node, and is left so. */
BnNodeList bn_tables_nodes(const BnTables *tables, BnLocation start, BnLocation goal, float *costs,
                           BnArena *scratch);
