/* Erodes one cell by the agent's body. What remains are convex pieces of the navmesh. */
#pragma once

#include "route/polygons/areas.h"
#include "route/results.h"

/* The barrier from which a polygon's edge was eroded. It matters only for boundary edges, and is
 * all zero unless the barrier is open. */
typedef struct BnBoundaryCause {
    float setback; /* u from the edge to the barrier */
    bool open;     /* see BnBarrier */
} BnBoundaryCause;

typedef struct BnErodedShape {
    BnPolygon shape;
    const BnBoundaryCause *causes; /* for each edge */
} BnErodedShape;

typedef BN_LIST(BnErodedShape) BnErodedShapes;

typedef struct BnErodedPiece {
    BnNavPolygon polygon;
    const BnBoundaryCause *causes; /* for each edge */
    int cell;                      /* its index in the space */
    int area;                      /* see BnArea */
} BnErodedPiece;

/* What remains of one block's cells. All of it lives in `arena`. */
typedef struct BnEroded {
    BN_LIST(BnErodedPiece) pieces;
    BnAreaCutter areas;
    BnArena *arena;
} BnEroded;

void bn_erode_cell(const BnAgentSpace *agent, int cell, BnEroded *eroded, BnArena *scratch);
