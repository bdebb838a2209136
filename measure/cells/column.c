/* What several steps of the cut need: comparisons of a volume with the floor, and the search
 * upwards through a stack of touching rooms or liquids. */
#include "measure/cells/column.h"

int bn_column_rank(const BnVolume *volume) {
    if (volume->kind == BN_ELEMENT_ROOM) return 0;
    if (volume->source == BN_SOURCE_NONE) return 3 * BN_SOURCE_PROP;
    return (int)volume->source + (volume->kind == BN_ELEMENT_PLATFORM ? BN_SOURCE_PROP : 0);
}

BnFlush bn_column_wins(const BnColumnPart *a, const BnColumnPart *b) {
    int lead = bn_column_rank(b->volume) - bn_column_rank(a->volume);
    return (lead ? lead > 0 : a->order < b->order) ? BN_FLUSH_ABOVE : BN_FLUSH_BELOW;
}

static bool is_within(BnField field, BnBox bounds, double limit) {
    BnVec2 half = bn_scale2(bn_xy(bn_sub3(bounds.high, bounds.low)), 0.5);
    return fabs(bn_field_at(field, bn_add2(bn_xy(bounds.low), half))) +
               fabs(field.gradient.x) * half.x + fabs(field.gradient.y) * half.y <
           limit;
}

static bool are_within(const BnColumn *column, const BnVolume *volume, BnField a, BnField b,
                       double limit) {
    BnField apart = bn_field_sub(a, b);
    if (bn_field_is_constant(apart)) return fabs(apart.base) < limit;
    return bn_dot2(apart.gradient, apart.gradient) <= BN_TOL_SEAM_ANGLE * BN_TOL_SEAM_ANGLE &&
           (is_within(apart, volume->bounds, limit) ||
            is_within(apart, column->floor.face->bounds, limit));
}

bool bn_column_is_seam(const BnColumn *column, const BnVolume *volume, BnField a, BnField b) {
    return are_within(column, volume, a, b, BN_TOL_SEAM);
}

bool bn_column_rooms_touch(const BnColumn *column, const BnVolume *room, BnField a, BnField b) {
    return are_within(column, room, a, b, BN_TOL_HAIRLINE);
}

void bn_column_narrow_to_higher(const BnColumn *column, const BnColumnPart *part,
                                const BnSurface *top) {
    bn_region_exactly_above(
        column->region, bn_lowered(top->height, column->block_parts->biases[part->order]),
        bn_lowered(column->height, column->bias), bn_column_wins(part, &column->floor));
}

void bn_column_narrow_to_resting(const BnColumn *column, const BnVolume *volume, BnField height) {
    for (int i = 0; i < volume->n_bottoms && !column->region->empty; i++)
        if (!bn_column_is_seam(column, volume, height, volume->bottoms[i].height))
            bn_region_above(column->region, height, volume->bottoms[i].height, BN_FLUSH_ABOVE);
}

void bn_column_narrow_to_rising(const BnColumn *column, const BnVolume *volume,
                                const BnSurface *top, BnField height) {
    if (bn_column_is_seam(column, volume, top->height, height))
        column->region->empty = true;
    else
        bn_region_above(column->region, top->height, height, BN_FLUSH_BELOW);
}

/* Sets the region to where a volume goes on upwards from a level. */
static void find_continuation(const BnColumn *column, const BnVolume *volume, const BnSurface *top,
                              BnField level) {
    bn_region_start(column->region, top);
    if (volume->kind == BN_ELEMENT_LIQUID) {
        bn_column_narrow_to_rising(column, volume, top, level);
        bn_column_narrow_to_resting(column, volume, level);
        return;
    }
    bn_region_above(column->region, top->height, level, BN_FLUSH_BELOW);
    for (int i = 0; i < volume->n_bottoms && !column->region->empty; i++)
        if (!bn_column_rooms_touch(column, volume, level, volume->bottoms[i].height))
            bn_region_above(column->region, level, volume->bottoms[i].height, BN_FLUSH_ABOVE);
}

/* The height that a volume of this kind raises. */
static BnField *level_of(BnPiece *piece, const BnVolume *volume) {
    return volume->kind == BN_ELEMENT_LIQUID ? &piece->water : &piece->ceiling;
}

static bool raise_to_top(const BnColumn *column, const BnVolume *volume, const BnSurface *top) {
    bool raised = false;
    for (int i = 0, count = column->pieces->list.count; i < count; i++) {
        BnPiece *piece = &column->pieces->list.at[i];
        if (!bn_rects_overlap(piece->rect, bn_box_rect(top->bounds))) continue;
        find_continuation(column, volume, top, *level_of(piece, volume));
        piece = bn_pieces_carve(column->pieces, i);
        if (!piece) continue;
        *level_of(piece, volume) = top->height;
        piece->marked = raised = true;
    }
    return raised;
}

/* The heights at which a volume may go on upwards from the level of any piece. */
static BnRange heights_to_continue(const BnColumn *column, const BnVolume *volume) {
    BnRange levels = BN_RANGE_EMPTY;
    for (int i = 0; i < column->pieces->list.count; i++) {
        BnPiece *piece = &column->pieces->list.at[i];
        levels = bn_range_hull(levels, bn_polygon_range(piece->shape, *level_of(piece, volume)));
    }
    return bn_range_grown(levels, BN_TOL_SEAM);
}

void bn_column_raise_through_stack(const BnColumn *column, const BnColumnParts *parts) {
    bool raised = true;
    for (int pass = 0; raised && pass < parts->count; pass++) {
        raised = false;
        BnPartSearch search =
            bn_column_search(column, parts, heights_to_continue(column, parts->at->volume));
        for (const BnColumnPart *part; (part = bn_next_part(&search));)
            for (int k = 0; k < part->volume->n_tops; k++)
                raised |= raise_to_top(column, part->volume, &part->volume->tops[k]);
    }
}
