/* Splits pieces along the cross-sections of the rooms that set a cost. Rooms are taken in the
 * scene's order, so the last one wins where they overlap. */
#include "measure/cells/travel_cost.h"

void bn_find_travel_costs(const BnColumn *column) {
    const BnColumnParts *rooms = &column->block_parts->rooms;
    if (!rooms->count) return;
    BnPartSearch search = bn_column_search(column, rooms, bn_column_at_floor(column));
    for (const BnColumnPart *part; (part = bn_next_part(&search));) {
        const BnVolume *room = part->volume;
        if (room->travel_cost == 0) continue;
        bn_region_start_within_sides(column->region, room);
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
