/* Generates the off-mesh links that the geometry offers, and adds them to a navmesh: jumps, drops,
 * and climbs out of water. */
#pragma once

#include "route/links/links.h"

void bn_find_jumps_and_drops(BnLinkFinder *found, BnArena *scratch);
