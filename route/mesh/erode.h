/* Erodes one cell by the agent's body. What remains are the cell's navmesh polygons. */
#pragma once

#include "route/mesh/agent_space.h"
#include "route/results.h"

/* The barrier from which a polygon's edge was eroded. It matters only for boundary edges, and is
 * all zero unless the barrier is open. */
typedef struct BnBoundaryCause {
    float setback; /* u from the edge to the barrier */
    bool open;     /* see BnBarrier */
} BnBoundaryCause;

typedef struct BnErodedPolygon {
    BnNavPolygon polygon;
    const BnBoundaryCause *causes; /* for each edge */
} BnErodedPolygon;

typedef BN_LIST(BnErodedPolygon) BnErodedPolygons;

/* The polygons' points and causes live in `arena`, and the list in `scratch`. */
BnErodedPolygons bn_erode_cell(const BnAgentSpace *agent, int cell, BnArena *arena,
                               BnArena *scratch);
