/* Decides headroom: the distance from a floor up to the first solid. A patch's headroom is the
 * ceiling found here minus the floor (measure/width/make_patches.c).
 *
 * Each piece starts under open sky or, in a carved world, under the top of the stack of rooms over
 * it. The undersides of solids are then taken lowest first, and each becomes the ceiling wherever
 * it lies between the floor and the ceiling so far. The result is their lower envelope. Liquids and
 * platforms do not limit headroom. */
#include "measure/cells/headroom.h"

#include "base/work.h"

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

/* Sets the region to where an underside is over the floor. Where a solid's top has given way to the
 * floor (flush.h), its underside must too, or the air over it would have no cell. */
static void find_overhang(const BnColumn *column, const BnColumnPart *part) {
    bn_region_start(column->region, part->face);
    bn_region_above(column->region, part->face->height, column->height, BN_FLUSH_BELOW);
    if (column->block_parts->biases[part->order] <= column->bias) return;
    for (int i = 0; i < part->volume->n_tops; i++)
        if (part->volume->tops[i].bounds.low.z < column->floor.bounds.high.z + BN_TOL_SEAM)
            bn_column_narrow_to_higher(column, part, &part->volume->tops[i]);
}

/* The parts that are cut off the piece go on from the next underside. */
static void lower_ceiling(const BnColumn *column, int index) {
    bn_spend_ticks(45);
    const BnColumnParts *ceilings = &column->block_parts->ceilings;
    BnPiece *piece = &column->pieces->list.at[index];
    BnPartSearch search =
        bn_piece_search(piece, ceilings, bn_column_up_to(column, piece->highest_ceiling));
    for (const BnColumnPart *part; (part = bn_next_part(&search));) {
        if (piece->highest_ceiling <= part->bounds.low.z) return;
        if (part->volume == column->floor.volume) continue;
        find_overhang(column, part);
        piece->next_part = (int)(part - ceilings->at) + 1;
        BnPiece *under = carve_under(column, index, part->face);
        if (!under) continue;
        piece = under;
        set_ceiling(piece, part->face->height);
        if (piece->highest_ceiling <= part->bounds.low.z) return;
        search = bn_piece_search(piece, ceilings, bn_column_up_to(column, piece->highest_ceiling));
    }
}

static void lower_ceilings(const BnColumn *column) {
    bn_pieces_rewind(column->pieces);
    for (int i = 0; i < column->pieces->list.count; i++) lower_ceiling(column, i);
}

/* Splits the floor along the outlines of the platforms over it. No measurement changes, but portals
 * join only edges that coincide, so the floor needs an edge under each of a platform's. */
static void outline_platforms(const BnColumn *column) {
    const BnColumnParts *platforms = &column->block_parts->platforms;
    double highest = -INFINITY;
    for (int i = 0; i < column->pieces->list.count; i++)
        highest = bn_max(highest, column->pieces->list.at[i].highest_ceiling);
    BnPartSearch search = bn_column_search(column, platforms, bn_column_up_to(column, highest));
    for (const BnColumnPart *part; (part = bn_next_part(&search));) {
        if (part->volume == column->floor.volume) continue;
        uint32_t mark = (uint32_t)(part - platforms->at + 1) * 0x9e3779b1;
        for (int k = 0, count = column->pieces->list.count; k < count; k++) {
            if (!bn_rects_overlap(column->pieces->list.at[k].rect, bn_box_rect(part->bounds)))
                continue;
            bn_region_start(column->region, part->face);
            if (column->floor.volume) bn_column_narrow_to_higher(column, part, part->face);
            BnPiece *piece = carve_under(column, k, part->face);
            if (piece) piece->platform_hash += mark ^ mark >> 15;
        }
    }
}

void bn_find_ceilings(const BnColumn *column) {
    if (column->block_parts->carved) find_rock_ceilings(column);
    lower_ceilings(column);
    if (column->block_parts->platforms.count) outline_platforms(column);
}
