/* Finds the jumps and drops at the ledges that appear where the ground on a door's open position
 * has gone. */
#pragma once

#include "route/links/finder.h"

/* The finder's navmesh is switched, and `edges` holds the BnBlockEdges of the plain one. The links
 * are not checked against closed doors, and may have an end on a closed polygon. */
void bn_add_new_ledges(BnLinkFinder *finder, const BnBlockResults *edges);
