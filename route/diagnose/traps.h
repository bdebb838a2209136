/* Traps: ground that an agent can enter but not leave. */
#pragma once

#include "route/diagnose/origin.h"

typedef BN_LIST(BnTrap) BnTraps;

/* `ways_out` has an entry for each island. The largest trap comes first. */
BnTraps bn_find_traps(const BnOrigin *origin, const bool *ways_out, BnArena *arena);
