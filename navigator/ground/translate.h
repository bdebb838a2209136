/* Ground as it is seen from a map that stands elsewhere in its world. */
#pragma once

#include "navigator/ground/ground.h"

/* A copy of a finished ground and of its views, to be drawn and picked: it has only patches. Any
 * thread. NULL and `error` if memory ran out. */
BnGround *bn_ground_translated(const BnGround *ground, BnVec3 offset, GError **error);
