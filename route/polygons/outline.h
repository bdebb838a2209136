/* Merges the pieces of one region into few convex polygons. */
#pragma once

#include "route/polygons/partition.h"
#include "route/polygons/regions.h"

/* The result lives in `arena`. Sets `has_cracks` if the polygons cover any. */
BnTiling bn_tile_region(const BnRegions *regions, int region, bool *has_cracks, BnArena *arena);
