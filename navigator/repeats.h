/* What one view of a ground has in common with another, as far as a .bnav stores it. */
#pragma once

#include "measure/cell.h"
#include "navigator/ground.h"

/* The index of the equal patch in `ground`, or -1. `guess` is tried first, and may be any number.
 */
int bn_repeated_patch(const BnGround *ground, const BnPatch *patch, int guess);

/* The index of the equal block in `ground`, from `from` on, or -1. */
int bn_repeated_block(const BnGround *ground, const BnBlock *block, int from);
