/* A column is one floor face with all that lies over it. This is the state that the steps of
 * measure/cells/cut.c share while they cut the face into the footprints of cells. */
#pragma once

#include "geom/box_index.h"
#include "measure/cells/pieces.h"

/* A volume, or one of its faces, with a copy of its bounds for quick scans. */
typedef struct BnColumnPart {
    BnBox bounds;
    const BnVolume *volume;
    const BnSurface *face; /* NULL for the whole volume */
    int order;             /* of the volume in the scene; breaks ties */
} BnColumnPart;

/* A BN_LIST, with an index once it is complete. */
typedef struct BnColumnParts {
    BnColumnPart *at;
    int count, capacity;
    BnBoxIndex index;
} BnColumnParts;

/* A search for the parts whose bounds overlap a box as seen from above, and meet it in height. */
typedef struct BnPartSearch {
    BnBoxSearch candidates;
    const BnColumnPart *parts;
    BnBox box;
} BnPartSearch;

static inline BnPartSearch bn_part_search(const BnColumnParts *parts, BnRect rect, BnRange heights,
                                          int first) {
    BnBox box = {bn_with_z(rect.low, heights.low), bn_with_z(rect.high, heights.high)};
    BnBox grown = {bn_with_z(rect.low, heights.low - BN_TOL_FLUSH),
                   bn_with_z(rect.high, heights.high + BN_TOL_FLUSH)};
    return (BnPartSearch){bn_box_search(&parts->index, grown, first), parts->at, box};
}

/* In the list's order, and then NULL. */
static inline const BnColumnPart *bn_next_part(BnPartSearch *search) {
    for (int i; (i = bn_box_search_next(&search->candidates)) >= 0;) {
        BnBox bounds = search->parts[i].bounds;
        if ((bounds.high.z >= search->box.low.z) & (bounds.low.z <= search->box.high.z) &
            bn_rects_overlap(bn_box_rect(bounds), bn_box_rect(search->box)))
            return &search->parts[i];
    }
    return NULL;
}

/* The volumes and faces that touch one block. */
typedef struct BnBlockParts {
    BnColumnParts solids, platforms, rooms; /* in the scene's order */
    BnColumnParts liquids, ceilings;        /* lowest first */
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

/* The heights at which a part touches the floor. */
static inline BnRange bn_column_at_floor(const BnColumn *column) {
    return bn_range_grown((BnRange){column->floor.bounds.low.z, column->floor.bounds.high.z},
                          BN_TOL_SEAM);
}

/* Those from the floor up to `height`. */
static inline BnRange bn_column_up_to(const BnColumn *column, double height) {
    return (BnRange){column->floor.bounds.low.z - BN_TOL_SEAM, height};
}

/* Searches over or under the whole floor. */
static inline BnPartSearch bn_column_search(const BnColumn *column, const BnColumnParts *parts,
                                            BnRange heights) {
    return bn_part_search(parts, bn_box_rect(column->floor.bounds), heights, 0);
}

/* Searches over or under one piece, from its `next_part` on. */
static inline BnPartSearch bn_piece_search(const BnPiece *piece, const BnColumnParts *parts,
                                           BnRange heights) {
    return bn_part_search(parts, piece->rect, heights, piece->next_part);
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
