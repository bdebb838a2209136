/* Adds the off-mesh links that entities offer to a navmesh: teleporters, lifts, ladders, pushes and
 * a mapper's own links. */
#pragma once

#include "route/links/links.h"

void bn_add_entity_links(BnLinkFinder *found, const BnEntityLink *entity_links, int n_entity_links,
                         BnArena *scratch);
