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
    int next_part; /* the first that the step that is running has yet to cut it by */
    bool is_rect;  /* its shape is `rect`, and is no sliver */
    bool marked;   /* a temporary flag of the step that is running */
} BnPiece;

enum { BN_REGION_MAX_LINES = 3 * BN_HULL_MAX_PLANES + 8 };

/* A convex region of the XY plane: the part of an outline that is inside further half-planes. */
typedef struct BnRegion {
    const BnLine *outline;
    const BnBox *rect; /* bounds that have just that outline, or NULL */
    int n_outline;
    int count; /* of both kinds of line */
    bool empty;
    BnLine lines[BN_REGION_MAX_LINES]; /* the further ones follow room for the outline's */
} BnRegion;

typedef struct BnPieces {
    BN_LIST(BnPiece) list;
    BnPolygons rest;  /* working memory */
    BnRegion *region; /* the region that the bn_pieces_ functions cut by */
    BnArena *arena;
} BnPieces;

/* The tie-break for two flush surfaces: whether the one named first counts as above the other. */
typedef enum BnFlush { BN_FLUSH_BELOW = -1, BN_FLUSH_ABOVE = 1 } BnFlush;

static inline void bn_region_start(BnRegion *region, const BnSurface *face) {
    region->outline = face->outline;
    region->rect = face->is_rect ? &face->bounds : NULL;
    region->count = region->n_outline = face->n_lines;
    region->empty = false;
}

static inline void bn_region_start_within_sides(BnRegion *region, const BnVolume *volume) {
    region->outline = volume->sides;
    region->rect = volume->is_rect ? &volume->bounds : NULL;
    region->count = region->n_outline = volume->n_sides;
    region->empty = false;
}

void bn_region_above_slope(BnRegion *region, BnField upper, BnField lower, BnFlush flush);

/* Narrows a region to where `upper` is above `lower`. Swapping the two and negating `flush` gives
 * exactly the complement, so no point is claimed twice or left out. */
static inline void bn_region_above(BnRegion *region, BnField upper, BnField lower, BnFlush flush) {
    if (bn_dot2(upper.gradient, upper.gradient) + bn_dot2(lower.gradient, lower.gradient) > 0)
        bn_region_above_slope(region, upper, lower, flush);
    else
        region->empty |= lower.base - upper.base >= flush * BN_TOL_FLUSH;
}

/* The same with no tolerance, so it is transitive. `tie` decides only between equal planes. */
static inline void bn_region_exactly_above(BnRegion *region, BnField upper, BnField lower,
                                           BnFlush tie) {
    BnField depth = bn_field_sub(lower, upper);
    if (bn_field_is_constant(depth))
        region->empty |= (depth.base > 0) | ((depth.base == 0) & (tie == BN_FLUSH_BELOW));
    else
        region->lines[region->count++] = bn_line_below_zero(depth);
}

/* Sets `shape`, `rect` and `is_rect`. */
void bn_piece_set_shape(BnPiece *piece, BnPolygon shape);
void bn_piece_set_rect(BnPiece *piece, BnRect rect, BnArena *arena);

/* Gives a piece the part of `rect` that is within a face's outline. False if there is none. */
bool bn_piece_set_face(BnPiece *piece, const BnSurface *face, BnRect rect, BnPieces *pieces);

/* Sets each piece's `next_part` to 0. */
void bn_pieces_rewind(BnPieces *pieces);

/* If a piece overlaps the region, shrinks it to the overlap, adds the other parts to the end of
 * the list, and returns it. Otherwise NULL. */
BnPiece *bn_pieces_carve(BnPieces *pieces, int index);

/* Carves each unmarked piece that overlaps `rect`, and marks the parts inside the region. */
void bn_pieces_mark(BnPieces *pieces, BnRect rect);

/* Removes the pieces whose mark has this value, and clears the mark on the others. */
void bn_pieces_drop(BnPieces *pieces, bool marked);
