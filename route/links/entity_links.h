/* Adds the off-mesh links that entities offer to a navmesh: teleporters, lifts, ladders, pushes and
 * a mapper's own links. */
#pragma once

#include "route/links/device.h"

void bn_add_entity_links(BnNavmesh *mesh, const BnEntityLink *rides, int n_rides, BnArena *arena,
                         BnArena *scratch);
