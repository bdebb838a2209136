/* The transitive closure of the graph of islands, so that reachability is a look-up. */
#pragma once

#include "route/mesh/navmesh.h"

/* It lives in `arena`. Its size is at most proportional to that of the graph. */
const struct BnClosure *bn_closure_new(const BnIslands *islands, BnArena *arena, BnArena *scratch);

/* Only a graph too tangled for that size needs a search, and `scratch`, which is rewound. */
bool bn_island_leads_to(const BnIslands *islands, int from, int to, BnArena *scratch);
