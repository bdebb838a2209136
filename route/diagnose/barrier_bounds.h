/* Tells where no narrow gap can be, without a flood over the cells near by. In the open those can
 * be small and many, as on a grate. */
#pragma once

#include "route/diagnose/bottleneck_graph.h"

/* False only if no relaxed cell has a barrier within the body's width of this cell. */
bool bn_may_be_near_barrier(const BnBottleneckGraph *graph, const BnCell *cell, BnArena *scratch);
