/* Near misses: openings, steps and ceilings that only just stop an agent, and cut ground off. */
#pragma once

#include "route/diagnose/blocker.h"

typedef BN_LIST(BnNearMiss) BnNearMisses;

/* The one that cuts off the most ground comes first. */
BnNearMisses bn_find_near_misses(const BnBottleneckSearch *search, BnArena *arena);
