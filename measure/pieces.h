/* The pieces into which one floor face is being cut, and the regions that cut them. */
#pragma once

#include "measure/cell.h"
#include "measure/volume.h"

typedef struct BnPiece {
    BnPolygon shape;
    BnRect rect;
    BnField ceiling, water;
    double highest_ceiling, travel_cost;
    uint32_t cover;
    BnLiquid liquid;
    bool chosen; /* for the use of whichever step is running */
} BnPiece;

/* A convex region of the plan. */
typedef struct BnRegion {
    BnLine lines[3 * BN_HULL_MAX_PLANES + 8];
    int count;
    bool empty;
} BnRegion;

typedef struct BnPieces {
    BN_LIST(BnPiece) list;
    BnPolygons rest;
    BnRegion *region;
    BnArena *arena;
} BnPieces;

/* What holds of two flush surfaces. */
typedef enum BnFlush { BN_FLUSH_IS_NOT = -1, BN_FLUSH_IS = 1 } BnFlush;

void bn_region_start(BnRegion *region, const BnLine *lines, int count);

/* Narrows a region to where `upper` is above `lower`. Swapping the two and negating `flush` gives
 * exactly the rest, so no place is claimed twice or left out. */
void bn_region_above(BnRegion *region, BnField upper, BnField lower, BnFlush flush);

/* Where a volume's tops are above `surface` and its bottoms below it. */
void bn_region_section(BnRegion *region, const BnVolume *volume, BnField surface, BnFlush top,
                       BnFlush bottom);

/* Where a volume, under one of its tops, reaches above `low` and down to `high`. */
void bn_region_between(BnRegion *region, const BnVolume *volume, const BnSurface *top, BnField low,
                       BnField high);

/* If a piece overlaps the region, shrinks it to the overlap, adds the other parts to the end of
 * the list, and returns it. Otherwise NULL. */
BnPiece *bn_pieces_carve(BnPieces *pieces, int index);

/* Carves each piece not yet chosen that meets `rect`, and chooses the parts in the region. */
void bn_pieces_choose(BnPieces *pieces, BnRect rect);

/* Removes the pieces for which `chosen` has this value, and clears it on the others. */
void bn_pieces_drop(BnPieces *pieces, bool chosen);
