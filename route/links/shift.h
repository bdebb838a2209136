/* Jumps and drops are thinned, so the link of one also stands for the moves beside it. */
#pragma once

#include "route/mesh/navmesh.h"

/* u. How far to either side those may lie. */
#define BN_MAX_LINK_SHIFT 65.0

/* Shifts such a link sideways until the body passes over an outline. False if it does already, or
 * if the agent cannot make that move. */
bool bn_shift_link(const BnNavmesh *navmesh, BnOffMeshLink *link, BnPolygon outline,
                   BnArena *scratch);
