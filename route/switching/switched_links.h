/* Applies switches to a navmesh's off-mesh links. */
#pragma once

#include "route/links/links.h"
#include "route/switches.h"

/* The links of a navmesh with no switch applied, and the entities that they were found for. */
typedef struct BnPlainLinks {
    const BnLinkResults *results;
    const BnEntityLink *entity_links;
    int n_entity_links;
} BnPlainLinks;

/* `navmesh` has its own blocks, whose polygons are switched already. Those in which a link closes
 * or is added get a copy of their links, in `arena`. False if none does. */
bool bn_switch_links(BnNavmesh *navmesh, const BnPlainLinks *plain, const BnSwitches *switches,
                     BnArena *arena, BnArena *scratch);
