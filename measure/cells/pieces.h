/* The convex pieces into which one floor face is being cut, and the convex regions that cut them.
 * Each step builds a region, such as "under this ceiling", and splits the pieces along its
 * outline. */
#pragma once

#include "measure/cells/cell.h"
#include "measure/cells/volume.h"

/* The footprint of a cell to be. Most members are as in BnCell. */
typedef struct BnPiece {
    BnPolygon shape;
    BnRect rect;
    BnField ceiling, water;
    double highest_ceiling, travel_cost;
    uint32_t platform_hash;
    BnLiquid liquid;
    bool marked; /* a temporary flag of the step that is running */
} BnPiece;

enum { BN_REGION_MAX_LINES = 3 * BN_HULL_MAX_PLANES + 8 };

/* A convex region of the XY plane: the intersection of half-planes. */
typedef struct BnRegion {
    BnLine lines[BN_REGION_MAX_LINES];
    int count;
    bool empty;
} BnRegion;

typedef struct BnPieces {
    BN_LIST(BnPiece) list;
    BnPolygons rest;  /* working memory */
    BnRegion *region; /* the region that the bn_pieces_ functions cut by */
    BnArena *arena;
} BnPieces;

/* The tie-break for two flush surfaces: whether the one named first counts as above the other. */
typedef enum BnFlush { BN_FLUSH_BELOW = -1, BN_FLUSH_ABOVE = 1 } BnFlush;

void bn_region_start(BnRegion *region, const BnLine *lines, int count);

/* Narrows a region to where `upper` is above `lower`. Swapping the two and negating `flush` gives
 * exactly the complement, so no point is claimed twice or left out. */
void bn_region_above(BnRegion *region, BnField upper, BnField lower, BnFlush flush);

/* The same with no tolerance, so it is transitive. `tie` decides only between equal planes. */
void bn_region_exactly_above(BnRegion *region, BnField upper, BnField lower, BnFlush tie);

/* If a piece overlaps the region, shrinks it to the overlap, adds the other parts to the end of
 * the list, and returns it. Otherwise NULL. */
BnPiece *bn_pieces_carve(BnPieces *pieces, int index);

/* Carves each unmarked piece that overlaps `rect`, and marks the parts inside the region. */
void bn_pieces_mark(BnPieces *pieces, BnRect rect);

/* Removes the pieces whose mark has this value, and clears the mark on the others. */
void bn_pieces_drop(BnPieces *pieces, bool marked);
