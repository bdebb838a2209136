/* Erodes one cell by the agent's body. What remains are convex pieces of the navmesh. */
#pragma once

#include "route/polygons/areas.h"
#include "route/polygons/causes.h"
#include "route/polygons/shortcuts.h"
#include "route/results.h"

typedef struct BnErodedPiece {
    BnNavPolygon polygon;
    int cell;         /* its index in the space */
    int area;         /* see BnArea */
    bool stays_apart; /* it merges only with the other pieces of its cell */
} BnErodedPiece;

/* What remains of one block's cells. All of it lives in `arena`. */
typedef struct BnEroded {
    BN_LIST(BnErodedPiece) pieces;
    BnOpenBarriers open; /* near the pieces; none for an agent that takes no link */
    BnAreaCutter areas;
    BnShortcuts shortcuts;
    BnArena *arena;
} BnEroded;

void bn_erode_cell(const BnAgentSpace *agent, int cell, BnEroded *eroded, BnArena *scratch);

/* u. What remains of a cell depends only on the crossings and barriers this near it. */
double bn_erosion_reach(const BnAgentSpace *agent);

/* The height, cost and gait of a piece of a cell. */
BnNavPolygon bn_polygon_of_piece(const BnAgentSpace *agent, int cell, BnPolygon shape);
