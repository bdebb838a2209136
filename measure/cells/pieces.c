/* Turns comparisons of heights into half-planes, and splits pieces by them. Heights are linear in
 * (x, y), so "above" is always a half-plane, everywhere or nowhere. */
#include "measure/cells/pieces.h"

void bn_region_start(BnRegion *region, const BnLine *lines, int count) {
    memcpy(region->lines, lines, (size_t)count * sizeof *lines);
    region->count = count;
    region->empty = false;
}

void bn_region_above(BnRegion *region, BnField upper, BnField lower, BnFlush flush) {
    BnField depth = bn_field_sub(lower, upper);
    /* On a steep face, a small gap along the normal is a large one in height. */
    double stretch = 1 + bn_min(bn_dot2(upper.gradient, upper.gradient),
                                bn_dot2(lower.gradient, lower.gradient));
    double parallel = BN_TOL_FLUSH_ANGLE * BN_TOL_FLUSH_ANGLE * stretch;
    if (bn_dot2(depth.gradient, depth.gradient) < parallel)
        depth.base -= flush * BN_TOL_FLUSH * (stretch == 1 ? 1 : sqrt(stretch));
    if (bn_field_is_constant(depth))
        region->empty |= depth.base >= 0;
    else
        region->lines[region->count++] = bn_line_below_zero(depth);
}

void bn_region_exactly_above(BnRegion *region, BnField upper, BnField lower, BnFlush tie) {
    BnField depth = bn_field_sub(lower, upper);
    if (bn_field_is_constant(depth))
        region->empty |= tie == BN_FLUSH_ABOVE ? depth.base > 0 : depth.base >= 0;
    else
        region->lines[region->count++] = bn_line_below_zero(depth);
}

BnPiece *bn_pieces_carve(BnPieces *pieces, int index) {
    const BnRegion *region = pieces->region;
    if (region->empty) return NULL;
    pieces->rest.count = 0;
    BnPolygon inside = bn_polygon_carve(pieces->list.at[index].shape, region->lines, region->count,
                                        BN_TOL_CUT, pieces->arena, &pieces->rest);
    if (!inside.count) return NULL;
    for (int i = 0; i < pieces->rest.count; i++) {
        BN_PUSH(pieces->arena, pieces->list, pieces->list.at[index]);
        BnPiece *part = &pieces->list.at[pieces->list.count - 1];
        part->shape = pieces->rest.at[i];
        part->rect = bn_polygon_rect(part->shape);
    }
    BnPiece *piece = &pieces->list.at[index];
    piece->shape = inside;
    if (pieces->rest.count) piece->rect = bn_polygon_rect(inside);
    return piece;
}

void bn_pieces_mark(BnPieces *pieces, BnRect rect) {
    if (pieces->region->empty) return;
    for (int i = 0, count = pieces->list.count; i < count; i++) {
        if (pieces->list.at[i].marked || !bn_rects_overlap(pieces->list.at[i].rect, rect)) continue;
        BnPiece *piece = bn_pieces_carve(pieces, i);
        if (piece) piece->marked = true;
    }
}

void bn_pieces_drop(BnPieces *pieces, bool marked) {
    for (int i = pieces->list.count - 1; i >= 0; i--) {
        if (pieces->list.at[i].marked == marked)
            pieces->list.at[i] = pieces->list.at[--pieces->list.count];
        else
            pieces->list.at[i].marked = false;
    }
}
