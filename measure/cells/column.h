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
    const double *biases;                   /* of the volumes, by their order (flush.h) */
    bool carved;                            /* the world is rock, and only rooms hold air */
} BnBlockParts;

typedef struct BnColumn {
    const BnBlockParts *block_parts;
    BnColumnPart floor;
    BnField height; /* of the floor */
    double bias;    /* of the floor (flush.h) */
    BnPieces *pieces;
    BnRegion *region;
} BnColumn;

/* Whether, by their bounds, a part overlaps the floor face and is not wholly below it. */
static inline bool bn_column_reaches_above(const BnColumn *column, const BnColumnPart *part) {
    return (part->bounds.high.z >= column->floor.bounds.low.z - BN_TOL_SEAM) &
           bn_rects_overlap(bn_box_rect(part->bounds), bn_box_rect(column->floor.bounds));
}

/* Whether a part's bounds touch those of the floor face. */
static inline bool bn_column_meets_floor(const BnColumn *column, const BnColumnPart *part) {
    return (part->bounds.low.z <= column->floor.bounds.high.z + BN_TOL_SEAM) &
           bn_column_reaches_above(column, part);
}

static inline BnField bn_lowered(BnField height, double bias) {
    return (BnField){height.gradient, height.base - bias};
}

/* Of two flush tops the lower rank has priority: ground over what is not, a solid over a platform,
 * then room over detail over prop. */
int bn_column_rank(const BnVolume *volume);

/* Whether `a` has priority: by rank, and then as the earlier in the scene. */
BnFlush bn_column_wins(const BnColumnPart *a, const BnColumnPart *b);

/* Whether two planes are within BN_TOL_SEAM over the whole of a volume, or of the floor's face. It
 * goes by whole faces, so that a slope is never cut short, and every block decides alike. */
bool bn_column_is_seam(const BnColumn *column, const BnVolume *volume, BnField a, BnField b);

/* The same for the faces of two rooms. Thin rock may be meant, so only a hairline of it is a seam.
 */
bool bn_column_rooms_touch(const BnColumn *column, const BnVolume *room, BnField a, BnField b);

/* These narrow the column's region: to where a part's top is the higher floor, in the order of
 * flush.h; to where a volume reaches down to a height; and to where its top rises above one. */
void bn_column_narrow_to_higher(const BnColumn *column, const BnColumnPart *part,
                                const BnSurface *top);
void bn_column_narrow_to_resting(const BnColumn *column, const BnVolume *volume, BnField height);
void bn_column_narrow_to_rising(const BnColumn *column, const BnVolume *volume,
                                const BnSurface *top, BnField height);

/* Raises each piece's ceiling through the unbroken stack of rooms over it, or its water level
 * through that of liquids, according to what `parts` holds. Marks the pieces that rose. */
void bn_column_raise_through_stack(const BnColumn *column, const BnColumnParts *parts);
