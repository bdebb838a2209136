/* The second stage of the bottleneck graph: the gaps between barriers that are too narrow for the
 * agent. */
#pragma once

#include "route/diagnose/relaxed_cells.h"

typedef struct BnBottleneck {
    BnViolation violation;
    BnSegment gap; /* from side to side, if the violation is BN_REASON_NARROW */
} BnBottleneck;

typedef BN_LIST(BnBottleneck) BnNarrowGaps;

/* The gaps that cross a cell, listed in `scratch`. */
BnNarrowGaps bn_narrow_gaps_in(const BnBottleneckGraph *graph, int cell, BnArena *scratch);
