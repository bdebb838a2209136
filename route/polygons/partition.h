/* Divides a region into few convex polygons. */
#pragma once

#include "route/polygons/contour.h"

/* An edge that two polygons of one region share, by their indices within it. */
typedef struct BnDiagonal {
    BnSegment segment;
    int left, right;
} BnDiagonal;

typedef BN_LIST(BnDiagonal) BnDiagonals;

/* Convex polygons that cover a region and do not overlap. */
typedef struct BnTiling {
    BnPolygons polygons;
    BnDiagonals diagonals;
} BnTiling;

/* Makes `tiling` in `scratch`, and uses the contours up. False if rounding has made the contours
 * cross each other. */
bool bn_partition_convex(BnContours *contours, BnTiling *tiling, BnArena *scratch);
