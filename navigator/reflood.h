/* Floods a sealed world after an edit, from what the earlier ground knows of all else. */
#pragma once

#include "navigator/tile.h"

/* Which cells are inside, in the worker's results. NULL unless the world is whole and sealed, and
 * has a seed in its air: bn_flood then has more to say. */
bool *bn_reflood(BnTiles *tiles, const BnVec3 *seeds, int n_seeds, BnWorker *worker);
