/* Moves a ground by an offset, to show a streamed level in the coordinates of one of its maps. */
#pragma once

#include "navigator/ground/ground.h"

/* A copy of a finished ground and its clip variants, for drawing and picking: it has only patches.
 * Any thread. NULL and `error` if memory ran out. */
BnGround *bn_ground_translated(const BnGround *ground, BnVec3 offset, GError **error);
