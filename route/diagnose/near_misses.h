/* Near misses: openings, steps and ceilings that only just stop an agent, and cut ground off. */
#pragma once

#include "route/diagnose/origin.h"

typedef BN_LIST(BnNearMiss) BnNearMisses;

/* For an origin on the navmesh. The one that cuts off the most ground comes first. */
BnNearMisses bn_find_near_misses(const BnOrigin *origin, BnArena *scratch);
