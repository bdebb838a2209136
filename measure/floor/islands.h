/* Removes islands of floor that are too small to be worth keeping, such as the tops of lamps and
 * posts. It is the counterpart of Recast's minRegionArea. */
#pragma once

#include "measure/floor/floor.h"

/* Clears `inside` for the dry cells of each island with less area than `min_island_area`. Those
 * under any liquid stay, since a swimmer needs them. */
void bn_drop_islands(BnWidthContext *context, bool *inside);
