/* An island is all that can be walked both to and from one polygon, with no off-mesh link. Links,
 * and portal edges that lead one way, join islands into a small directed graph, which tells whether
 * there is a route without a search for it. */
#pragma once

#include "route/mesh/navmesh.h"

/* They live in `arena`. A closed region is an island that leads nowhere. */
BnIslands bn_find_islands(const BnNavmesh *navmesh, BnArena *arena, BnArena *scratch);

/* Whether one polygon can be reached from another. It is a look-up. */
bool bn_leads_to(const BnNavmesh *navmesh, int from, int to, BnArena *scratch);
