/* The order in which nodes become hubs. */
#pragma once

#include "route/hub_tables/graph.h"

/* All nodes, in `scratch`. Each is on the most of a sample of cheapest ways that pass none before
 * it. The order decides how large the hubs' labels are, and not what a way costs. */
int *bn_rank_nodes(const BnGraph *graph, BnCancelToken cancel, BnArena *scratch);
