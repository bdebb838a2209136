/* The incremental flood fill: finds which cells are inside after an edit, and reuses what the
 * earlier ground knows of unchanged blocks. */
#pragma once

#include "navigator/build/stages.h"

typedef struct BnIncrementalFlood {
    bool *inside; /* for each cell, from the worker's results; NULL if it takes bn_flood to tell */
    bool leaks;   /* bn_find_leak can then give the trail */
} BnIncrementalFlood;

BnIncrementalFlood bn_flood_incrementally(BnVariantBuild *build, const BnVec3 *seeds, int n_seeds,
                                          const BnIndex *absent, BnWorker *worker);
