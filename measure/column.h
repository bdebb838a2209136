/* What lies over one floor face: the steps that cut it into the bottoms of cells. */
#pragma once

#include "measure/pieces.h"

/* A volume, or one of its faces, with its bounds at hand for quick scans. */
typedef struct BnColumnPart {
    BnBox bounds;
    const BnVolume *volume;
    const BnSurface *face;
    int order;
} BnColumnPart;

typedef BN_LIST(BnColumnPart) BnColumnParts;

/* All that touches one block. */
typedef struct BnStock {
    BnColumnParts solids, platforms, rooms; /* in the scene's order */
    BnColumnParts liquids, ceilings;        /* lowest first */
    const double *highest_so_far;           /* for each ceiling: the top of it and all before it */
    bool carved;
} BnStock;

typedef struct BnColumn {
    const BnStock *stock;
    BnColumnPart floor;
    BnField height;
    BnPieces *pieces;
    BnRegion *region;
} BnColumn;

static inline bool bn_column_reaches_above(const BnColumn *column, const BnColumnPart *part) {
    return (part->bounds.high.z >= column->floor.bounds.low.z - BN_TOL_FLUSH) &
           bn_rects_overlap(bn_box_rect(part->bounds), bn_box_rect(column->floor.bounds));
}

static inline bool bn_column_meets_floor(const BnColumn *column, const BnColumnPart *part) {
    return (part->bounds.low.z <= column->floor.bounds.high.z + BN_TOL_FLUSH) &
           bn_column_reaches_above(column, part);
}

BnFlush bn_column_wins(const BnColumnPart *a, const BnColumnPart *b);

/* Raises each piece's ceiling through the unbroken run of rooms over it, or its water through that
 * of liquids, and chooses those that rose. */
void bn_column_follow_run(const BnColumn *column, const BnColumnParts *parts);
