/* The incremental flood fill: finds which cells of a sealed level are inside after an edit, and
 * reuses what the earlier ground knows of unchanged blocks. */
#pragma once

#include "navigator/build/stages.h"

/* For each cell, whether it is inside, allocated from the worker's results. NULL unless all tiles
 * are resident, the level is sealed and a seed is in its air. The caller then needs bn_flood, which
 * also reports leaks. */
bool *bn_flood_incrementally(BnVariantBuild *build, const BnVec3 *seeds, int n_seeds,
                             BnWorker *worker);
