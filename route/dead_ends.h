/* What a mapper should know about the ground that an agent can and cannot get to. */
#pragma once

#include "route/blame.h"

typedef BN_LIST(BnTrap) BnTraps;
typedef BN_LIST(BnNearMiss) BnNearMisses;

/* `reached` and `ways_out` have an entry for each lane. The largest come first. */
BnTraps bn_find_traps(const BnMesh *mesh, const bool *reached, const bool *ways_out,
                      BnArena *arena);
BnNearMisses bn_find_near_misses(const BnBlame *blame, BnArena *arena);

/* Marks all lanes that can be got to from one, which `marks` must not hold yet. */
void bn_mark_onward(const BnMesh *mesh, int lane, bool *marks, BnArena *arena);
