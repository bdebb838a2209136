/* A column is one floor face with all that lies over it. This is the state that the steps of
 * measure/cells/cut.c share while they cut the face into the footprints of cells. */
#pragma once

#include "measure/cells/pieces.h"

/* A volume, or one of its faces, with a copy of its bounds for quick scans. */
typedef struct BnColumnPart {
    BnBox bounds;
    const BnVolume *volume;
    const BnSurface *face; /* NULL for the whole volume */
    int order;             /* of the volume in the scene; breaks ties */
} BnColumnPart;

typedef BN_LIST(BnColumnPart) BnColumnParts;

/* The volumes and faces that touch one block. */
typedef struct BnBlockParts {
    BnColumnParts solids, platforms, rooms; /* in the scene's order */
    BnColumnParts liquids, ceilings;        /* lowest first */
    const double *highest_so_far;           /* running maximum of the ceilings' heights */
    bool carved;                            /* the world is rock, and only rooms hold air */
} BnBlockParts;

typedef struct BnColumn {
    const BnBlockParts *block_parts;
    BnColumnPart floor;
    BnField height; /* of the floor */
    BnPieces *pieces;
    BnRegion *region;
} BnColumn;

/* Whether, by their bounds, a part overlaps the floor face and is not wholly below it. */
static inline bool bn_column_reaches_above(const BnColumn *column, const BnColumnPart *part) {
    return (part->bounds.high.z >= column->floor.bounds.low.z - BN_TOL_FLUSH) &
           bn_rects_overlap(bn_box_rect(part->bounds), bn_box_rect(column->floor.bounds));
}

/* Whether a part's bounds touch those of the floor face. */
static inline bool bn_column_meets_floor(const BnColumn *column, const BnColumnPart *part) {
    return (part->bounds.low.z <= column->floor.bounds.high.z + BN_TOL_FLUSH) &
           bn_column_reaches_above(column, part);
}

/* Whether `a` counts as the upper one of two flush tops. */
BnFlush bn_column_wins(const BnColumnPart *a, const BnColumnPart *b);

/* Raises each piece's ceiling through the unbroken stack of rooms over it, or its water level
 * through that of liquids, according to what `parts` holds. Marks the pieces that rose. */
void bn_column_raise_through_stack(const BnColumn *column, const BnColumnParts *parts);
