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
        bn_region_start(column->region, top->outline, top->n_lines);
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
    bn_column_raise_through_stack(column, liquids);
    for (int i = 0; i < column->pieces->list.count; i++)
        if (column->pieces->list.at[i].marked) column->pieces->list.at[i].liquid = BN_LIQUID_WATER;
    for (int i = 0; i < liquids->count; i++) {
        const BnVolume *volume = liquids->at[i].volume;
        if (volume->liquid <= BN_LIQUID_WATER || !bn_column_reaches_above(column, &liquids->at[i]))
            continue;
        for (int k = 0; k < volume->n_tops; k++)
            apply_harmful_liquid(column, volume, &volume->tops[k]);
    }
}
