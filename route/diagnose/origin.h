/* Where an agent starts, and what the navmesh says that it gets to from there. Blockers, near
 * misses and traps are all found from one of these. */
#pragma once

#include "route/diagnose/bottleneck_graph.h"

typedef struct BnOrigin {
    const BnNavmesh *navmesh;
    const BnBottleneckGraph *graph;
    BnCellLocation ground;
    int polygon;               /* or -1 if it is off the navmesh */
    const bool *reached;       /* for each island */
    BnIslands reversed;        /* see bn_islands_reversed */
    const BnBlockRef *regions; /* the open ones, sorted by island */
    const int *first_region;   /* for each island, and one more */
} BnOrigin;

/* It lives in `arena`. */
BnOrigin bn_origin_at(const BnNavmesh *navmesh, const BnBottleneckGraph *graph,
                      BnCellLocation ground, int polygon, BnArena *arena);

static inline int bn_region_island(const BnNavmesh *navmesh, BnBlockRef region) {
    return navmesh->islands.of_region[navmesh->blocks[region.slot].first.regions + region.index];
}

static inline const BnRegion *bn_region_at(const BnNavmesh *navmesh, BnBlockRef region) {
    return &navmesh->blocks[region.slot].mesh->regions[region.index];
}

/* The index in the space of one of a region's cells. */
static inline int bn_region_cell(const BnNavmesh *navmesh, BnBlockRef region, int index) {
    const int *cells = navmesh->blocks[region.slot].mesh->cells;
    return navmesh->agent->cells.first_of_slot[region.slot] +
           cells[bn_region_at(navmesh, region)->cells.first + index];
}

static inline bool bn_region_is_closed(const BnNavmesh *navmesh, BnBlockRef region) {
    return navmesh->blocks[region.slot]
        .polygons[bn_region_at(navmesh, region)->polygons.first]
        .is_closed;
}

/* The area of an island, and its largest polygon, which is -1 if it is closed. */
typedef struct BnIslandSize {
    double area, largest_area;
    int largest;
} BnIslandSize;

BnIslandSize bn_island_size(const BnOrigin *origin, int island);
