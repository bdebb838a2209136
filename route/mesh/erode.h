/* Erodes one cell by the agent's body. What remains are the cell's navmesh polygons. */
#pragma once

#include "route/mesh/agent_space.h"
#include "route/results.h"

/* The barrier from which a polygon's edge was eroded. It matters only for boundary edges, and is
 * all zero unless the barrier is open. */
typedef struct BnRimCause {
    float setback; /* u */
    bool open;     /* see BnBarrier */
} BnRimCause;

typedef struct BnCellLane {
    BnLane lane;
    const BnRimCause *causes; /* for each edge */
} BnCellLane;

typedef BN_LIST(BnCellLane) BnCellLanes;

/* The polygons' points and causes live in `arena`, and the list in `scratch`. */
BnCellLanes bn_draw_back(const BnWalker *walker, int cell, BnArena *arena, BnArena *scratch);
