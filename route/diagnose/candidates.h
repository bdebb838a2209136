/* Rules out islands as near misses by a flood over whole cells, which needs only the first stage of
 * the bottleneck graph. */
#pragma once

#include "route/diagnose/origin.h"

/* For each island: false if every path to it has a violation worse than `max_ratio`, or first comes
 * to another island that is not reached. NULL if that takes more than `max_cells` to tell. */
bool *bn_find_candidate_islands(const BnOrigin *origin, double max_ratio, int max_cells,
                                BnArena *scratch);
