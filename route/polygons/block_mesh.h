/* One block's polygons for one agent, before they are stitched to each other and to those of other
 * blocks. */
#pragma once

#include "route/polygons/contacts.h"

typedef struct BnSlice {
    int first, count;
} BnSlice;

/* Connected polygons on one plane, with one gait, cost and area. */
typedef struct BnRegion {
    BnField floor, water; /* as in its cells */
    BnSlice polygons, seams, cells;
    int area;
    bool is_plain; /* it is walked, covers no crack, and has no other ground within a body above it
                    */
} BnRegion;

/* A point of a region in one of its cells. There is one in each part that erosion left of the cell.
 */
typedef struct BnAnchor {
    BnVec2 at;
    int cell, region; /* within the block */
} BnAnchor;

typedef struct BnBlockMesh {
    BnArena arena;
    BnHash volumes;                       /* of the doors and rooms that it was cut by */
    BnHash content;                       /* of its polygons and regions */
    const BnNavPolygon *polygons;         /* sorted by region */
    const BnBoundaryCause *const *causes; /* for each edge of each polygon */
    BnIndex index;                        /* of the polygons, which it also counts */
    const BnRegion *regions;
    int n_regions;
    const BnPortalEdge *seams; /* where a region's outline may lead on, and to which cell */
    const int *cells;          /* of each region, within the block */
    const BnAnchor *anchors;
    const int *first_anchor; /* for each cell and one more, unless the block has no polygon */
    const BnArea *areas;
    int n_areas;
    double min_cost; /* of any polygon */
    double area;     /* u^2, of all of them */
} BnBlockMesh;

/* False if an earlier anchor of the same cell has this one's region. */
static inline bool bn_anchor_is_first(const BnBlockMesh *mesh, int anchor) {
    int i = mesh->first_anchor[mesh->anchors[anchor].cell];
    while (mesh->anchors[i].region != mesh->anchors[anchor].region) i++;
    return i == anchor;
}

/* Fills in all of a zeroed `mesh` but `volumes`. `cutter` has no areas yet. */
void bn_make_block_mesh(BnBlockMesh *mesh, int block, BnAreaCutter cutter, BnArena *held,
                        BnArena *scratch);
