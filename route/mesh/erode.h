/* Draws one cell's ground back from all that the body must keep away from. */
#pragma once

#include "route/mesh/agent_space.h"
#include "route/results.h"

/* What an edge of a lane was drawn back from, if it is the lanes' rim. */
typedef struct BnRimCause {
    float setback; /* u */
    bool open;     /* see BnBarrier */
} BnRimCause;

typedef struct BnCellLane {
    BnLane lane;
    const BnRimCause *causes; /* for each edge */
} BnCellLane;

typedef BN_LIST(BnCellLane) BnCellLanes;

/* The lanes' points and causes live in `arena`, and the list in `scratch`. */
BnCellLanes bn_draw_back(const BnWalker *walker, int cell, BnArena *arena, BnArena *scratch);
