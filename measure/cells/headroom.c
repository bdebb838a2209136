/* Decides headroom: the distance from a floor up to the first solid. A patch's headroom is the
 * ceiling found here minus the floor (measure/width/make_patches.c).
 *
 * Each piece starts under open sky or, in a carved world, under the top of the stack of rooms over
 * it. The undersides of solids are then taken lowest first, and each becomes the ceiling wherever
 * it lies between the floor and the ceiling so far. The result is their lower envelope. Liquids and
 * platforms do not limit headroom. */
#include "measure/cells/headroom.h"

static void set_ceiling(BnPiece *piece, BnField ceiling) {
    piece->ceiling = ceiling;
    piece->highest_ceiling = bn_polygon_range(piece->shape, ceiling).high;
}

/* In a carved world, sets each ceiling to the top of the stack of rooms over the piece. */
static void find_rock_ceilings(const BnColumn *column) {
    BnPieces *pieces = column->pieces;
    for (int i = 0; i < pieces->list.count; i++) pieces->list.at[i].ceiling = column->height;
    bn_column_raise_through_stack(column, &column->block_parts->rooms);
    /* A top that is only a seam under the rock has no air on it. */
    for (BnPiece *piece = pieces->list.at; piece < pieces->list.at + pieces->list.count; piece++)
        piece->marked &=
            !bn_column_is_seam(column, column->floor.volume, piece->ceiling, column->height);
    bn_pieces_drop(pieces, false);
    for (int i = 0; i < pieces->list.count; i++)
        set_ceiling(&pieces->list.at[i], pieces->list.at[i].ceiling);
}

/* Carves out the part of a piece that is in the region and has a face under its ceiling. NULL if
 * there is none. */
static BnPiece *carve_under(const BnColumn *column, int index, const BnSurface *face) {
    bn_region_above(column->region, column->pieces->list.at[index].ceiling, face->height,
                    BN_FLUSH_BELOW);
    return bn_pieces_carve(column->pieces, index);
}

/* Binary search for the first ceiling that is not wholly below the floor. */
static int first_reaching(const BnColumn *column) {
    const double *highest = column->block_parts->highest_so_far;
    int first = 0;
    for (int count = column->block_parts->ceilings.count; count > 1; count -= count / 2)
        first += highest[first + count / 2 - 1] < column->floor.bounds.low.z - BN_TOL_FLUSH
                     ? count / 2
                     : 0;
    return first;
}

/* Sets the region to where an underside is over the floor. Where a solid's top has given way to the
 * floor (flush.h), its underside must too, or the air over it would have no cell. */
static void find_overhang(const BnColumn *column, const BnColumnPart *part) {
    bn_region_start(column->region, part->face->outline, part->face->n_lines);
    bn_region_above(column->region, part->face->height, column->height, BN_FLUSH_BELOW);
    if (column->block_parts->biases[part->order] <= column->bias) return;
    for (int i = 0; i < part->volume->n_tops; i++)
        if (part->volume->tops[i].bounds.low.z < column->floor.bounds.high.z + BN_TOL_SEAM)
            bn_column_narrow_to_higher(column, part, &part->volume->tops[i]);
}

static void lower_ceilings(const BnColumn *column) {
    const BnColumnParts *ceilings = &column->block_parts->ceilings;
    BnPieces *pieces = column->pieces;
    int settled = 0; /* finished pieces, which are moved to the front of the list */
    for (int i = first_reaching(column); i < ceilings->count && settled < pieces->list.count; i++) {
        const BnColumnPart *part = &ceilings->at[i];
        if (!bn_column_reaches_above(column, part) || part->volume == column->floor.volume)
            continue;
        for (int k = settled, count = pieces->list.count; k < count; k++) {
            BnPiece *piece = &pieces->list.at[k];
            if (piece->highest_ceiling <= part->bounds.low.z) {
                BnPiece done = *piece;
                *piece = pieces->list.at[settled];
                pieces->list.at[settled++] = done;
            } else if (bn_rects_overlap(piece->rect, bn_box_rect(part->bounds))) {
                find_overhang(column, part);
                piece = carve_under(column, k, part->face);
                if (piece) set_ceiling(piece, part->face->height);
            }
        }
    }
}

/* Splits the floor along the outlines of the platforms over it. No measurement changes, but portals
 * join only edges that coincide, so the floor needs an edge under each of a platform's. */
static void outline_platforms(const BnColumn *column) {
    const BnColumnParts *platforms = &column->block_parts->platforms;
    for (int i = 0; i < platforms->count; i++) {
        const BnColumnPart *part = &platforms->at[i];
        if (!bn_column_reaches_above(column, part) || part->volume == column->floor.volume)
            continue;
        uint32_t mark = ((uint32_t)i + 1) * 0x9e3779b1;
        for (int k = 0, count = column->pieces->list.count; k < count; k++) {
            if (!bn_rects_overlap(column->pieces->list.at[k].rect, bn_box_rect(part->bounds)))
                continue;
            bn_region_start(column->region, part->face->outline, part->face->n_lines);
            if (column->floor.volume) bn_column_narrow_to_higher(column, part, part->face);
            BnPiece *piece = carve_under(column, k, part->face);
            if (piece) piece->platform_hash += mark ^ mark >> 15;
        }
    }
}

void bn_find_ceilings(const BnColumn *column) {
    if (column->block_parts->carved) find_rock_ceilings(column);
    lower_ceilings(column);
    outline_platforms(column);
}
