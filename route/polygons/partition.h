/* Divides a region into few convex polygons. */
#pragma once

#include "route/polygons/contour.h"

/* Adds them to `polygons`, in `scratch`, and uses the contours up. False, and adds none, if
 * rounding has made the contours cross each other. */
bool bn_partition_convex(BnContours *contours, BnErodedShapes *polygons, BnArena *scratch);
