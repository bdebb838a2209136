/* Applies a filter's rules to a navmesh. They only close and weight what is there, so unlike a
 * closed door they never make a ledge or move a link. */
#pragma once

#include "route/mesh/navmesh.h"
#include "route/switches.h"

/* The result lives in `arena`, borrows from `base`, and must not be cleared. It is `base` itself if
 * no rule bears on that. */
const BnNavmesh *bn_navmesh_with_rules(const BnNavmesh *base, const BnSwitches *switches,
                                       BnArena *arena, BnArena *scratch);

/* The door or room for which the rules bar a polygon, or 0. */
uint64_t bn_barring_fixture(const BnNavmesh *navmesh, const BnSwitches *switches, int polygon);
