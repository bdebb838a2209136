/* One block's polygons for one agent, before they are stitched to each other and to those of other
 * blocks. */
#pragma once

#include "route/polygons/contacts.h"
#include "route/polygons/partition.h"

typedef struct BnSlice {
    int first, count;
} BnSlice;

/* Connected polygons on one plane, with one gait, cost and area. */
typedef struct BnRegion {
    BnField floor, water; /* as in its cells */
    BnSlice polygons, diagonals, seams, cells;
    int area;
    int component; /* the first region of its component; see BnPieceGroup */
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
    const BnDiagonal *diagonals;
    const BnPortalEdge *seams; /* where a region's outline may lead on, and to which cell */
    const int *cells;          /* of each region, within the block */
    const BnAnchor *anchors;
    const int *first_anchor; /* for each cell and one more, unless the block has no polygon */
    const BnArea *areas;
    int n_areas;
    double min_cost; /* of any polygon */
    double area;     /* u^2, of all of them */

    /* What an update needs, to erode only some cells again. */
    const BnPolygon *pieces; /* for each anchor */
    int n_pieces;
    const BnOpenBarrier *open; /* that are near each cell */
    const int *first_open;     /* for each cell and one more, or NULL if there are none */
    const uint8_t *covers;     /* see bn_find_covers */
    BnRenumbering renumbering; /* of its regions, since the mesh that it was made from */
} BnBlockMesh;

/* False if an earlier anchor of the same cell has this one's region. */
static inline bool bn_anchor_is_first(const BnBlockMesh *mesh, int anchor) {
    int i = mesh->first_anchor[mesh->anchors[anchor].cell];
    while (mesh->anchors[i].region != mesh->anchors[anchor].region) i++;
    return i == anchor;
}

/* Of a polygon's shape, values and causes. */
BnHash bn_hash_polygon(const BnBlockMesh *mesh, int index);

/* Fills in all of a zeroed `mesh` but `volumes`. `cutter` has no areas yet. `earlier` is NULL, or
 * else the block's mesh in the earlier navmesh, and was cut by the same volumes. */
void bn_make_block_mesh(BnBlockMesh *mesh, int block, BnAreaCutter cutter,
                        const BnBlockMesh *earlier, BnArena *held, BnArena *scratch);
