/* Subtracts from a floor face the cross-sections of the solids that bury it and, in a carved world,
 * of the rock. Of floors that are flush, only the highest in the order of flush.h remains. */
#include "measure/cells/buried.h"

#include "base/work.h"

/* A wedge that meets the floor in a seam has no side to end it, only the edge where one of its tops
 * meets one of its bottoms. */
static void narrow_to_tip(BnRegion *region, const BnSurface *top, const BnSurface *bottom) {
    if (region->count < BN_REGION_MAX_LINES - BN_HULL_MAX_PLANES)
        bn_region_exactly_above(region, top->height, bottom->height, BN_FLUSH_ABOVE);
}

/* A solid buries the floor where it rests on it or goes through it, and has the higher top. */
static void find_burial(const BnColumn *column, const BnColumnPart *solid) {
    const BnVolume *volume = solid->volume;
    bn_region_start_within_sides(column->region, volume);
    for (int k = 0; k < volume->n_tops && !column->region->empty; k++)
        bn_column_narrow_to_higher(column, solid, &volume->tops[k]);
    bn_column_narrow_to_resting(column, volume, column->height);
    for (int k = 0; k < volume->n_bottoms && !column->region->empty; k++) {
        if (!bn_column_is_seam(column, volume, column->height, volume->bottoms[k].height)) continue;
        for (int top = 0; top < volume->n_tops; top++)
            narrow_to_tip(column->region, &volume->tops[top], &volume->bottoms[k]);
    }
}

/* Marks the part of a piece that the first solid buries. Its other parts go on from the next. */
static void mark_buried(const BnColumn *column, int index) {
    bn_spend_ticks(9);
    const BnColumnParts *solids = &column->block_parts->solids;
    BnPieces *pieces = column->pieces;
    BnPartSearch search =
        bn_piece_search(&pieces->list.at[index], solids, bn_column_at_floor(column));
    for (const BnColumnPart *solid; (solid = bn_next_part(&search));) {
        if (solid->volume == column->floor.volume) continue;
        find_burial(column, solid);
        pieces->list.at[index].next_part = (int)(solid - solids->at) + 1;
        BnPiece *buried = bn_pieces_carve(pieces, index);
        if (!buried) continue;
        buried->marked = true;
        return;
    }
}

static void drop_buried(const BnColumn *column) {
    bn_pieces_rewind(column->pieces);
    for (int i = 0; i < column->pieces->list.count; i++) mark_buried(column, i);
    bn_pieces_drop(column->pieces, true);
}

/* Removes the parts of a platform's top that lose to another platform at the same height. The one
 * that comes first is never removed, so this leaves no hole. */
static void drop_doubled_platform(const BnColumn *column) {
    BnPartSearch search =
        bn_column_search(column, &column->block_parts->platforms, bn_column_at_floor(column));
    for (const BnColumnPart *other; (other = bn_next_part(&search));) {
        if (bn_column_wins(other, &column->floor) != BN_FLUSH_ABOVE) continue;
        bn_region_start(column->region, other->face);
        if (!bn_column_is_seam(column, other->volume, other->face->height, column->height)) {
            bn_region_above(column->region, other->face->height, column->height, BN_FLUSH_ABOVE);
            bn_region_above(column->region, column->height, other->face->height, BN_FLUSH_ABOVE);
        }
        bn_pieces_mark(column->pieces, bn_box_rect(other->bounds));
    }
    bn_pieces_drop(column->pieces, true);
}

static void narrow_to_under_top(const BnColumn *column, const BnVolume *room,
                                const BnSurface *top) {
    if (!bn_column_rooms_touch(column, room, top->height, column->height)) {
        bn_region_above(column->region, top->height, column->height, BN_FLUSH_ABOVE);
        return;
    }
    for (int i = 0; i < room->n_bottoms; i++) narrow_to_tip(column->region, top, &room->bottoms[i]);
}

/* In a carved world, a room's underside is a floor only where rock lies beneath it, and not another
 * room. Any other face is a floor only inside a room. */
static void drop_by_rooms(const BnColumn *column) {
    bool of_room = column->floor.volume->kind == BN_ELEMENT_ROOM;
    BnField floor = bn_lowered(column->height, column->bias);
    BnPartSearch search =
        bn_column_search(column, &column->block_parts->rooms, bn_column_at_floor(column));
    for (const BnColumnPart *room; (room = bn_next_part(&search));) {
        const BnVolume *volume = room->volume;
        if (volume == column->floor.volume) continue;
        BnFlush tie = of_room ? bn_column_wins(room, &column->floor) : BN_FLUSH_BELOW;
        bn_region_start_within_sides(column->region, volume);
        for (int k = 0; k < volume->n_tops && !column->region->empty; k++)
            narrow_to_under_top(column, volume, &volume->tops[k]);
        for (int k = 0; k < volume->n_bottoms && !column->region->empty; k++)
            bn_region_exactly_above(column->region, floor, volume->bottoms[k].height, tie);
        bn_pieces_mark(column->pieces, bn_box_rect(room->bounds));
    }
    bn_pieces_drop(column->pieces, of_room);
}

void bn_drop_buried_pieces(const BnColumn *column) {
    if (column->block_parts->carved) drop_by_rooms(column);
    drop_buried(column);
    if (column->floor.volume->kind == BN_ELEMENT_PLATFORM) drop_doubled_platform(column);
}
