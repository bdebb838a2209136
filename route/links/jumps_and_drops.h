/* Chooses the off-mesh links that the geometry offers at one ledge: jumps, drops, and climbs out of
 * water. */
#pragma once

#include "route/links/finder.h"
#include "route/links/ledge.h"

/* `edges` holds BnBlockEdges. */
void bn_add_jumps_and_drops(BnLinkFinder *finder, const BnBlockResults *edges,
                            const BnLedge *ledge);
