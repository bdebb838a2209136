/* A swimmer's polygon stands for all the water over its floor. Under a closed door it stands only
 * for the water below that, and loses the portal edges that lie higher. */
#pragma once

#include "route/mesh/navmesh.h"

/* For each slot: NULL, or for each of its block's areas the height of the closed door that is
 * overhead, or INFINITY. */
typedef const double *const *BnCeilings;

/* `navmesh` has its own blocks. Those that lose a portal edge get new ones, in `arena`. */
void bn_switch_portals(BnNavmesh *navmesh, BnCeilings ceilings, BnArena *arena, BnArena *scratch);
