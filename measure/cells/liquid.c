/* Decides water depth and the kind of liquid. The surface is the top of the unbroken stack of
 * liquid volumes that starts at the floor, even where that passes through a solid. */
#include "measure/cells/liquid.h"

/* Gives a more harmful liquid to the wet pieces that have it between floor and surface, and below
 * their ceiling. */
static void apply_harmful_liquid(const BnColumn *column, const BnVolume *volume,
                                 const BnSurface *top) {
    for (int i = 0, count = column->pieces->list.count; i < count; i++) {
        BnPiece *piece = &column->pieces->list.at[i];
        if (!piece->liquid || piece->liquid >= volume->liquid ||
            !bn_rects_overlap(piece->rect, bn_box_rect(top->bounds)))
            continue;
        bn_region_start(column->region, top);
        bn_column_narrow_to_rising(column, volume, top, column->height);
        bn_column_narrow_to_resting(column, volume, piece->water);
        for (int k = 0; k < volume->n_bottoms; k++)
            bn_region_above(column->region, piece->ceiling, volume->bottoms[k].height,
                            BN_FLUSH_BELOW);
        piece = bn_pieces_carve(column->pieces, i);
        if (piece) piece->liquid = volume->liquid;
    }
}

/* A piece's liquid is the most harmful one in its stack that a body there could touch. */
void bn_find_liquids(const BnColumn *column) {
    const BnColumnParts *liquids = &column->block_parts->liquids;
    if (!liquids->count) return;
    BnPartSearch at_floor = bn_column_search(column, liquids, bn_column_at_floor(column));
    if (!bn_next_part(&at_floor)) return;
    bn_column_raise_through_stack(column, liquids);
    double highest = -INFINITY;
    BnPieces *pieces = column->pieces;
    for (BnPiece *piece = pieces->list.at; piece < pieces->list.at + pieces->list.count; piece++) {
        if (piece->marked) piece->liquid = BN_LIQUID_WATER;
        if (piece->liquid)
            highest = bn_max(highest, bn_polygon_range(piece->shape, piece->water).high);
    }
    BnPartSearch search =
        bn_column_search(column, liquids, bn_column_up_to(column, highest + BN_TOL_SEAM));
    for (const BnColumnPart *part; (part = bn_next_part(&search));)
        for (int k = 0; part->volume->liquid > BN_LIQUID_WATER && k < part->volume->n_tops; k++)
            apply_harmful_liquid(column, part->volume, &part->volume->tops[k]);
}
