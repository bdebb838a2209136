/* Gives a navmesh its off-mesh links. */
#pragma once

#include "route/links/device.h"
#include "route/mesh/boundary.h"
#include "route/query/locate.h"

/* The links that have been found so far. */
typedef struct BnLinkFinder {
    const BnNavmesh *navmesh;
    BnBoundaryEdges boundary_edges;
    BnIndex boundary_index;
    BN_LIST(BnOffMeshLink) links;
    BnArena *arena;
} BnLinkFinder;

/* Finds the boundary edges, which only some links need. Does nothing the second time. */
void bn_find_boundary(BnLinkFinder *finder);

void bn_add_link(BnLinkFinder *finder, BnLinkKind kind, BnLocation from, BnLocation to,
                 double crest);

/* The navmesh must have been built but not finished. The links live in `arena`. */
void bn_link_navmesh(BnNavmesh *navmesh, const BnEntityLink *entity_links, int n_entity_links,
                     BnArena *arena, BnArena *scratch);
