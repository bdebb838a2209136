/* Subtracts from a floor face the cross-sections of the solids that bury it and, in a carved world,
 * of the rock. Where faces are flush, only the winner (bn_column_wins) remains. */
#include "measure/cells/buried.h"

static void drop_buried(const BnColumn *column) {
    const BnColumnParts *solids = &column->block_parts->solids;
    for (int i = 0; i < solids->count && column->pieces->list.count; i++) {
        const BnColumnPart *solid = &solids->at[i];
        if (!bn_column_meets_floor(column, solid) || solid->volume == column->floor.volume)
            continue;
        bn_region_section(column->region, solid->volume, column->height,
                          bn_column_wins(solid, &column->floor), BN_FLUSH_ABOVE);
        if (column->region->empty) continue;
        bn_pieces_mark(column->pieces, bn_box_rect(solid->bounds));
        bn_pieces_drop(column->pieces, true);
    }
}

/* Removes the parts of a platform's top that lose to another platform at the same height. */
static void drop_doubled_platform(const BnColumn *column) {
    const BnColumnParts *platforms = &column->block_parts->platforms;
    for (int i = 0; i < platforms->count; i++) {
        const BnColumnPart *other = &platforms->at[i];
        if (!bn_column_meets_floor(column, other) ||
            bn_column_wins(other, &column->floor) != BN_FLUSH_ABOVE)
            continue;
        bn_region_start(column->region, other->face->outline, other->face->n_lines);
        bn_region_above(column->region, other->face->height, column->height, BN_FLUSH_ABOVE);
        bn_region_above(column->region, column->height, other->face->height, BN_FLUSH_ABOVE);
        bn_pieces_mark(column->pieces, bn_box_rect(other->bounds));
    }
    bn_pieces_drop(column->pieces, true);
}

/* In a carved world, a room's underside is a floor only where rock lies beneath it, and not another
 * room. Any other face is a floor only inside a room. */
static void drop_by_rooms(const BnColumn *column) {
    bool of_room = column->floor.volume->kind == BN_ELEMENT_ROOM;
    const BnColumnParts *rooms = &column->block_parts->rooms;
    for (int i = 0; i < rooms->count; i++) {
        const BnColumnPart *room = &rooms->at[i];
        if (!bn_column_meets_floor(column, room) || room->volume == column->floor.volume) continue;
        bn_region_section(column->region, room->volume, column->height, BN_FLUSH_ABOVE,
                          of_room ? bn_column_wins(room, &column->floor) : BN_FLUSH_BELOW);
        bn_pieces_mark(column->pieces, bn_box_rect(room->bounds));
    }
    bn_pieces_drop(column->pieces, of_room);
}

void bn_drop_buried_pieces(const BnColumn *column) {
    if (column->block_parts->carved) drop_by_rooms(column);
    drop_buried(column);
    if (column->floor.volume->kind == BN_ELEMENT_PLATFORM) drop_doubled_platform(column);
}
