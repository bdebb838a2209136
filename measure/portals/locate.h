/* Finds the cell that holds a point. A seam between two brushes, which is thinner than anything
 * that a mapper draws, changes no answer. */
#pragma once

#include "measure/portals/space.h"

/* The index of a cell that contains a point, its boundary included, or -1. It is never one on a
 * platform, nor a hairline cell: a point in one of those gets the cell beside it. */
int bn_space_locate(const BnSpace *space, BnVec3 point);

/* The same, but -1 for a point on the face of a solid. */
int bn_space_locate_in_air(const BnSpace *space, BnVec3 point);

/* Where to look for the ground at or below a point: the point itself or, if that is over a crack
 * narrower than BN_TOL_SEAM, the nearest point of the floor beside it. `inside` has a flag for each
 * cell. */
BnVec2 bn_space_beside_crack(const BnSpace *space, const bool *inside, BnVec3 point);
