/* Traps: ground that an agent can enter but not leave. */
#pragma once

#include "route/mesh/navmesh.h"

typedef BN_LIST(BnTrap) BnTraps;

/* `reached` and `ways_out` have an entry for each polygon. The largest trap comes first. */
BnTraps bn_find_traps(const BnNavmesh *navmesh, const bool *reached, const bool *ways_out,
                      BnArena *arena);
