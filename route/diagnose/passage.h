/* Rates the passage from one part of the bottleneck graph into another. */
#pragma once

#include "route/diagnose/parts.h"

typedef struct BnPassage {
    int cell;                   /* that it starts in */
    BnSegment segment;          /* on the outline of the part that it leaves */
    const BnCrossing *crossing; /* that `segment` is a part of; NULL if it stays in the cell */
} BnPassage;

/* The same passage from the other side. Its crossing is written to `buffer`. */
BnPassage bn_passage_reversed(const BnAgentSpace *agent, BnPassage passage, BnCrossing *buffer);

/* Finds the worst violation in taking a passage, and then in taking it in reverse. */
void bn_rate_passage(const BnBottleneckGraph *graph, BnPassage passage, BnBottleneck both[2],
                     BnArena *scratch);
