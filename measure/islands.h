/* Floors too small to be worth keeping, such as the tops of lamps and posts. */
#pragma once

#include "measure/floor.h"

/* Takes the dry cells of each floor with less area than `min_island_area` out of `inside`. Those
 * under water stay, since a swimmer needs them. */
void bn_drop_islands(BnSurveyor *surveyor, bool *inside);
