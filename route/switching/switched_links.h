/* Applies switches to a navmesh's off-mesh links. */
#pragma once

#include "route/mesh/navmesh.h"
#include "route/switches.h"

/* `navmesh` has its own blocks, whose polygons are switched already. Those in which a link changes
 * get a copy of their links, in `arena`. False if none does. */
bool bn_switch_links(BnNavmesh *navmesh, const BnSwitches *switches, BnArena *arena,
                     BnArena *scratch);
