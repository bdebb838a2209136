/* Splits pieces along the cross-sections of the rooms that set a cost. Rooms are taken in the
 * scene's order, so the last one wins where they overlap. */
#include "measure/cells/travel_cost.h"

void bn_find_travel_costs(const BnColumn *column) {
    const BnColumnParts *rooms = &column->block_parts->rooms;
    for (int i = 0; i < rooms->count; i++) {
        const BnVolume *room = rooms->at[i].volume;
        if (room->travel_cost == 0 || !bn_column_meets_floor(column, &rooms->at[i])) continue;
        bn_region_start(column->region, room->sides, room->n_sides);
        for (int k = 0; k < room->n_tops; k++)
            bn_column_narrow_to_rising(column, room, &room->tops[k], column->height);
        bn_column_narrow_to_resting(column, room, column->height);
        for (int k = 0, count = column->pieces->list.count; k < count; k++) {
            if (column->pieces->list.at[k].travel_cost == room->travel_cost) continue;
            BnPiece *piece = bn_pieces_carve(column->pieces, k);
            if (piece) piece->travel_cost = room->travel_cost;
        }
    }
}
