/* Turns comparisons of heights into half-planes, and splits pieces by them. Heights are linear in
 * (x, y), so "above" is always a half-plane, everywhere or nowhere. */
#include "measure/cells/pieces.h"

void bn_region_above_slope(BnRegion *region, BnField upper, BnField lower, BnFlush flush) {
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

static bool is_sliver(BnRect rect) {
    return bn_min(rect.high.x - rect.low.x, rect.high.y - rect.low.y) <= 2 * BN_TOL_CUT;
}

void bn_piece_set_shape(BnPiece *piece, BnPolygon shape) {
    const BnVec2 *at = shape.points;
    piece->shape = shape;
    piece->rect = bn_polygon_rect(shape);
    piece->is_rect =
        shape.count == 4 && !is_sliver(piece->rect) &&
        ((at[0].x == at[1].x) & (at[1].y == at[2].y) & (at[2].x == at[3].x) &
             (at[3].y == at[0].y) ||
         (at[0].y == at[1].y) & (at[1].x == at[2].x) & (at[2].y == at[3].y) & (at[3].x == at[0].x));
}

void bn_piece_set_rect(BnPiece *piece, BnRect rect, BnArena *arena) {
    piece->shape = bn_polygon_of_rect(rect, BN_NEW(arena, BnVec2, 4));
    piece->rect = rect;
    piece->is_rect = !is_sliver(rect);
}

/* The part of `rect` within `limits`, but for cuts within BN_TOL_CUT of its sides. False if there
 * is none. */
static bool clip_rect(BnRect rect, BnRect limits, BnRect *inside) {
    *inside = (BnRect){{limits.low.x - rect.low.x > BN_TOL_CUT ? limits.low.x : rect.low.x,
                        limits.low.y - rect.low.y > BN_TOL_CUT ? limits.low.y : rect.low.y},
                       {rect.high.x - limits.high.x > BN_TOL_CUT ? limits.high.x : rect.high.x,
                        rect.high.y - limits.high.y > BN_TOL_CUT ? limits.high.y : rect.high.y}};
    return bn_min(inside->high.x - inside->low.x, inside->high.y - inside->low.y) > BN_TOL_CUT;
}

/* Narrows `limits` by the lines that run along an axis, and copies the others. Returns how many. */
static int take_axial_lines(const BnLine *lines, int count, BnRect *limits, BnLine *others) {
    int n_others = 0;
    for (const BnLine *line = lines; line < lines + count; line++) {
        if ((line->n.x == 0) == (line->n.y == 0))
            others[n_others++] = *line;
        else if (line->n.x > 0)
            limits->high.x = bn_min(limits->high.x, line->d);
        else if (line->n.x < 0)
            limits->low.x = bn_max(limits->low.x, -line->d);
        else if (line->n.y > 0)
            limits->high.y = bn_min(limits->high.y, line->d);
        else
            limits->low.y = bn_max(limits->low.y, -line->d);
    }
    return n_others;
}

bool bn_piece_set_face(BnPiece *piece, const BnSurface *face, BnRect rect, BnPieces *pieces) {
    BnRect limits = face->is_rect ? bn_box_rect(face->bounds) : rect;
    BnLine *lines = pieces->region->lines;
    int count = face->is_rect ? 0 : take_axial_lines(face->outline, face->n_lines, &limits, lines);
    if (!clip_rect(rect, limits, &rect)) return false;
    bn_piece_set_rect(piece, rect, pieces->arena);
    if (!count) return true;
    BnPolygon shape = bn_polygon_carve(piece->shape, lines, count, BN_TOL_CUT, pieces->arena, NULL);
    if (shape.count) bn_piece_set_shape(piece, shape);
    return shape.count;
}

static BnPiece *add_copy(BnPieces *pieces, int index) {
    BN_PUSH(pieces->arena, pieces->list, pieces->list.at[index]);
    return &pieces->list.at[pieces->list.count - 1];
}

/* Most pieces and regions are rectangles, and need no clipping. */
static BnPiece *carve_rect(BnPieces *pieces, int index, BnRect limits) {
    BnRect whole = pieces->list.at[index].rect, inside;
    if (!clip_rect(whole, limits, &inside)) return NULL;
    unsigned cuts = (inside.low.x > whole.low.x) | (inside.high.x < whole.high.x) << 1 |
                    (inside.low.y > whole.low.y) << 2 | (inside.high.y < whole.high.y) << 3;
    if (!cuts) return &pieces->list.at[index];
    const BnRect rests[] = {{whole.low, {inside.low.x, whole.high.y}},
                            {{inside.high.x, whole.low.y}, whole.high},
                            {{inside.low.x, whole.low.y}, {inside.high.x, inside.low.y}},
                            {{inside.low.x, inside.high.y}, {inside.high.x, whole.high.y}}};
    for (; cuts; cuts &= cuts - 1)
        bn_piece_set_rect(add_copy(pieces, index), rests[__builtin_ctz(cuts)], pieces->arena);
    bn_piece_set_rect(&pieces->list.at[index], inside, pieces->arena);
    return &pieces->list.at[index];
}

/* Puts the region's lines in one array. Of a rectangle's, only those that cross `rect` are needed.
 */
static const BnLine *lines_across(BnRegion *region, BnRect rect, int *count) {
    BnLine *further = region->lines + region->n_outline, *first = further;
    if (region->rect) {
        BnRect limits = bn_box_rect(*region->rect);
        const BnLine sides[] = {{{0, 1}, limits.high.y},
                                {{0, -1}, -limits.low.y},
                                {{1, 0}, limits.high.x},
                                {{-1, 0}, -limits.low.x}};
        const double reaches[] = {rect.high.y, -rect.low.y, rect.high.x, -rect.low.x};
        for (int i = 0; i < 4; i++) {
            first[-1] = sides[i];
            first -= reaches[i] > sides[i].d;
        }
    } else if (region->count > region->n_outline) {
        first = memcpy(region->lines, region->outline, (size_t)region->n_outline * sizeof *first);
    } else {
        *count = region->count;
        return region->outline;
    }
    *count = (int)(region->lines + region->count - first);
    return first;
}

static BnPiece *carve_polygon(BnPieces *pieces, int index) {
    int count;
    const BnLine *lines = lines_across(pieces->region, pieces->list.at[index].rect, &count);
    if (!count) return &pieces->list.at[index];
    pieces->rest.count = 0;
    BnPolygon whole = pieces->list.at[index].shape;
    BnPolygon inside =
        bn_polygon_carve(whole, lines, count, BN_TOL_CUT, pieces->arena, &pieces->rest);
    if (!inside.count) return NULL;
    for (int i = 0; i < pieces->rest.count; i++)
        bn_piece_set_shape(add_copy(pieces, index), pieces->rest.at[i]);
    BnPiece *piece = &pieces->list.at[index];
    if (inside.points != piece->shape.points) bn_piece_set_shape(piece, inside);
    return piece;
}

BnPiece *bn_pieces_carve(BnPieces *pieces, int index) {
    const BnRegion *region = pieces->region;
    if (region->empty) return NULL;
    if (region->rect && region->count == region->n_outline && pieces->list.at[index].is_rect)
        return carve_rect(pieces, index, bn_box_rect(*region->rect));
    return carve_polygon(pieces, index);
}

void bn_pieces_rewind(BnPieces *pieces) {
    for (int i = 0; i < pieces->list.count; i++) pieces->list.at[i].next_part = 0;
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
