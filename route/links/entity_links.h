/* Adds the off-mesh links that entities offer to a navmesh: teleporters, lifts, ladders, pushes and
 * a mapper's own links. */
#pragma once

#include "route/links/device.h"

void bn_add_entity_links(BnNavmesh *navmesh, const BnEntityLink *entity_links, int n_entity_links,
                         BnArena *arena, BnArena *scratch);
