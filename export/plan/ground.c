/* Draws a plan's ground by the painter's algorithm, from the lowest up. */
#include "base/int_map.h"
#include "export/plan/canvas_private.h"

/* Pixels. */
static const double seam_cover = 1.2;

/* The brightness of the lowest ground: any darker, and the fills become hard to tell apart. */
static const double darkest = 0.68;

static void add_piece(const BnPatch *part, const BnVerdict *verdict, void *user) {
    BnPlanCanvas *canvas = user;
    BnBox bounds = BN_BOX_EMPTY;
    for (int i = 0; i < part->shape.count; i++)
        bounds = bn_box_with(bounds, bn_patch_point(part, i));
    if (!bn_at_least(bounds.high.z, canvas->options->low) ||
        !bn_at_most(bounds.low.z, canvas->options->high))
        return;
    BnPlanPiece piece = {canvas->points->len, (unsigned)part->shape.count,
                         part->floor,         bounds.low.z,
                         bounds.high.z,       bn_canvas_swatch(canvas, bn_fill_of(verdict))};
    g_array_append_val(canvas->pieces, piece);
    g_array_append_vals(canvas->points, part->shape.points, piece.n_points);
    canvas->bounds = bn_box_union(canvas->bounds, bounds);
}

/* Sorting by the highest point is enough: ground is cut where something hangs over it, so a piece's
 * top is below that of whatever covers it. */
static int compare_heights(const void *a, const void *b) {
    double first = ((const BnPlanPiece *)a)->high, second = ((const BnPlanPiece *)b)->high;
    return (first > second) - (first < second);
}

void bn_canvas_collect_pieces(BnPlanCanvas *canvas) {
    canvas->bounds = BN_BOX_EMPTY;
    for (size_t i = 0; i < bn_ground_summary(canvas->ground)->n_patches; i++)
        bn_fill_patch(bn_ground_patch(canvas->ground, i), canvas->options->profile, add_piece,
                      canvas);
    g_array_sort(canvas->pieces, compare_heights);
}

BnSwatch bn_canvas_swatch(const BnPlanCanvas *canvas, BnFill fill) {
    return canvas->options->gained ? bn_unchanged_swatch(fill != BN_FILL_UNUSABLE)
                                   : bn_fill_swatch(fill);
}

void bn_canvas_set_colour(const BnPlanCanvas *canvas, BnSwatch swatch, double height) {
    double light = (1 - (1 - darkest) * (1 - height)) / 255;
    cairo_set_source_rgb(canvas->cairo, swatch.red * light, swatch.green * light,
                         swatch.blue * light);
}

static BnVec2 on_canvas(const BnPlanCanvas *canvas, BnVec2 point) {
    return (BnVec2){(point.x - canvas->origin.x) * canvas->scale,
                    (canvas->origin.y - point.y) * canvas->scale};
}

static BnVec2 corner(const BnPlanCanvas *canvas, const BnPlanPiece *piece, unsigned index) {
    return g_array_index(canvas->points, BnVec2, piece->first_point + index % piece->n_points);
}

/* Of the pieces that are smaller than a pixel, the highest in each quarter of a pixel covers the
 * rest with its stroke. */
void bn_canvas_drop_covered_pieces(BnPlanCanvas *canvas, BnArena *scratch) {
    BnPlanPiece *pieces = (void *)canvas->pieces->data;
    BnIntMap covered = {0};
    unsigned first_kept = canvas->pieces->len;
    for (unsigned i = canvas->pieces->len; i-- > 0;) {
        BnRect rect = bn_polygon_rect(
            (BnPolygon){&g_array_index(canvas->points, BnVec2, pieces[i].first_point),
                        (int)pieces[i].n_points});
        if (bn_within2(rect.low, rect.high, 1 / canvas->scale)) {
            BnVec2 at = on_canvas(canvas, bn_mix2(rect.low, rect.high, 0.5));
            uint64_t key = (uint64_t)(uint32_t)lround(2 * at.x) << 20 ^ (uint32_t)lround(2 * at.y);
            if (bn_int_map_find(&covered, key)) continue;
            bn_int_map_add(&covered, key, 0, scratch);
        }
        pieces[--first_kept] = pieces[i];
    }
    g_array_remove_range(canvas->pieces, 0, first_kept);
}

void bn_canvas_line_to(const BnPlanCanvas *canvas, BnVec2 point) {
    point = on_canvas(canvas, point);
    cairo_line_to(canvas->cairo, point.x, point.y);
}

static void trace_piece(const BnPlanCanvas *canvas, const BnPlanPiece *piece) {
    double range = canvas->bounds.high.z - canvas->bounds.low.z;
    double below_top = canvas->bounds.high.z - (piece->low + piece->high) / 2;
    bn_canvas_set_colour(canvas, piece->swatch,
                         range > BN_CANVAS_MIN_RISER ? 1 - below_top / range : 1);
    for (unsigned i = 0; i < piece->n_points; i++)
        bn_canvas_line_to(canvas, corner(canvas, piece, i));
    cairo_close_path(canvas->cairo);
}

static void outline_piece(const BnPlanCanvas *canvas, const BnPlanPiece *piece) {
    for (unsigned i = 0; i < piece->n_points; i++)
        bn_canvas_outline_side(canvas,
                               (BnSegment){corner(canvas, piece, i), corner(canvas, piece, i + 1)},
                               piece->floor);
}

/* Antialiasing would let the background show between neighbours, so each piece's outline is stroked
 * in its own colour first. */
static void draw_level(const BnPlanCanvas *canvas, const BnPlanPiece *first,
                       const BnPlanPiece *end) {
    cairo_set_line_width(canvas->cairo, seam_cover);
    for (const BnPlanPiece *piece = first; piece < end; piece++) {
        trace_piece(canvas, piece);
        cairo_stroke(canvas->cairo);
    }
    for (const BnPlanPiece *piece = first; piece < end; piece++) {
        trace_piece(canvas, piece);
        cairo_fill(canvas->cairo);
    }
    for (const BnPlanPiece *piece = first; piece < end; piece++) outline_piece(canvas, piece);
}

void bn_canvas_draw_ground(const BnPlanCanvas *canvas) {
    const BnPlanPiece *pieces = (void *)canvas->pieces->data;
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    for (unsigned first = 0, end = 0; first < canvas->pieces->len; first = end) {
        while (end < canvas->pieces->len && bn_at_most(pieces[end].high, pieces[first].high)) end++;
        draw_level(canvas, pieces + first, pieces + end);
    }
}
