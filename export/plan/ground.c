/* Draws a plan's ground by the painter's algorithm, from the lowest up. */
#include "base/int_map.h"
#include "export/plan/canvas_private.h"
#include "geom/identical.h"

/* Pixels. How far a piece's colour is spread under its neighbours. */
static const double seam_cover = 0.6;

/* The brightness of the lowest ground: any darker, and the fills become hard to tell apart. */
static const double darkest = 0.68;

static bool shows_heights(const BnPlanCanvas *canvas, BnRange heights) {
    return bn_at_least(heights.high, canvas->options->low) &&
           bn_at_most(heights.low, canvas->options->high);
}

static void add_piece(BnPlanCanvas *canvas, BnPolygon shape, BnPlanPiece piece) {
    BnRange heights = bn_polygon_range(shape, piece.floor);
    if (!shows_heights(canvas, heights)) return;
    piece.first_point = canvas->points->len;
    piece.n_points = (unsigned)shape.count;
    piece.low = heights.low;
    piece.high = heights.high;
    piece.whole_patch = -1;
    g_array_append_val(canvas->pieces, piece);
    g_array_append_vals(canvas->points, shape.points, piece.n_points);
    BnRect rect = bn_polygon_rect(shape);
    canvas->bounds = bn_box_union(canvas->bounds, (BnBox){bn_with_z(rect.low, heights.low),
                                                          bn_with_z(rect.high, heights.high)});
}

static void add_part(const BnPatch *part, const BnVerdict *verdict, void *canvas) {
    add_piece(canvas, part->shape,
              (BnPlanPiece){.floor = part->floor,
                            .swatch = bn_canvas_swatch(canvas, bn_fill_of(verdict))});
}

/* Ground that is never reached, such as a beam or a roof, must not hide what is. */
static void add_bands(BnPlanCanvas *canvas, const BnBands *bands) {
    for (const BnBandPiece *own = bands->pieces.at; own < bands->pieces.at + bands->pieces.count;
         own++)
        add_piece(canvas, own->shape,
                  (BnPlanPiece){.floor = own->floor,
                                .swatch = bands->swatches.at[own->band],
                                .is_backdrop = own->band == bn_unreached_band(bands)});
}

static void add_patch(BnPlanCanvas *canvas, size_t index) {
    const BnPatch *patch = bn_ground_patch(canvas->ground, index);
    if (!shows_heights(canvas, bn_polygon_range(patch->shape, patch->floor))) return;
    unsigned first = canvas->pieces->len;
    bn_fill_patch(patch, canvas->options->profile, add_part, canvas);
    if (canvas->pieces->len == first) return;
    BnPlanPiece *piece = &g_array_index(canvas->pieces, BnPlanPiece, first);
    if (bn_polygons_identical(bn_piece_shape(canvas, piece), patch->shape))
        piece->whole_patch = (int)index;
}

/* Sorting by the highest point is enough: ground is cut where something hangs over it, so a piece's
 * top is below that of whatever covers it. */
static int compare_heights(const void *a, const void *b) {
    const BnPlanPiece *first = a, *second = b;
    if (first->is_backdrop != second->is_backdrop) return second->is_backdrop - first->is_backdrop;
    return (first->high > second->high) - (first->high < second->high);
}

void bn_canvas_collect_pieces(BnPlanCanvas *canvas) {
    canvas->bounds = BN_BOX_EMPTY;
    const BnBands *bands = canvas->options->bands;
    if (bands) add_bands(canvas, bands);
    for (size_t i = 0; !bands && i < bn_ground_summary(canvas->ground)->n_patches; i++)
        add_patch(canvas, i);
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

/* Of the pieces that are smaller than a pixel, the highest in each quarter of a pixel covers the
 * rest once it is grown. */
void bn_canvas_drop_covered_pieces(BnPlanCanvas *canvas, BnArena *scratch) {
    BnPlanPiece *pieces = (void *)canvas->pieces->data;
    BnIntMap covered = {0};
    unsigned first_kept = canvas->pieces->len;
    for (unsigned i = canvas->pieces->len; i-- > 0;) {
        BnRect rect = bn_polygon_rect(bn_piece_shape(canvas, &pieces[i]));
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

static void set_piece_colour(const BnPlanCanvas *canvas, const BnPlanPiece *piece) {
    double range = canvas->bounds.high.z - canvas->bounds.low.z;
    double below_top = canvas->bounds.high.z - (piece->low + piece->high) / 2;
    /* Bands are told apart by how light they are. */
    bool is_shaded = !canvas->options->bands && range > BN_CANVAS_MIN_RISER;
    bn_canvas_set_colour(canvas, piece->swatch, is_shaded ? 1 - below_top / range : 1);
}

static void fill_piece(const BnPlanCanvas *canvas, const BnPlanPiece *piece) {
    BnPolygon shape = bn_piece_shape(canvas, piece);
    set_piece_colour(canvas, piece);
    for (int i = 0; i < shape.count; i++) bn_canvas_line_to(canvas, shape.points[i]);
    cairo_fill(canvas->cairo);
}

/* Moves each side outwards, and bevels the corners. It is several times as quick as a stroke. */
static void fill_grown_piece(const BnPlanCanvas *canvas, const BnPlanPiece *piece) {
    BnPolygon shape = bn_piece_shape(canvas, piece);
    set_piece_colour(canvas, piece);
    for (int i = 0; i < shape.count; i++) {
        BnSegment side = bn_polygon_edge(shape, i);
        if (bn_within2(side.a, side.b, BN_TOL_SHARED)) continue;
        BnVec2 outwards = bn_scale2(bn_segment_inward(side), -seam_cover / canvas->scale);
        bn_canvas_line_to(canvas, bn_add2(side.a, outwards));
        bn_canvas_line_to(canvas, bn_add2(side.b, outwards));
    }
    cairo_fill(canvas->cairo);
}

static void draw_edge(const BnPlanCanvas *canvas, const BnPlanEdge *edge) {
    cairo_set_source_rgba(canvas->cairo, 0.05, 0.06, 0.08, edge->is_riser ? 0.4 : 1);
    cairo_set_line_width(canvas->cairo, edge->is_riser ? 0.8 : 1.1);
    bn_canvas_line_to(canvas, edge->segment.a);
    bn_canvas_line_to(canvas, edge->segment.b);
    cairo_stroke(canvas->cairo);
}

/* Antialiasing would let the background show between neighbours, so each piece is first drawn a
 * little too large. */
static void draw_level(const BnPlanCanvas *canvas, const BnPlanPiece *first,
                       const BnPlanPiece *end) {
    for (const BnPlanPiece *piece = first; piece < end; piece++) fill_grown_piece(canvas, piece);
    for (const BnPlanPiece *piece = first; piece < end; piece++) fill_piece(canvas, piece);
    for (const BnPlanPiece *piece = first; piece < end; piece++)
        for (int i = 0; i < piece->edges.count; i++) draw_edge(canvas, &piece->edges.at[i]);
}

void bn_canvas_draw_ground(const BnPlanCanvas *canvas) {
    const BnPlanPiece *pieces = (void *)canvas->pieces->data;
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    for (unsigned first = 0, end = 0; first < canvas->pieces->len; first = end) {
        while (end < canvas->pieces->len && pieces[end].is_backdrop == pieces[first].is_backdrop &&
               bn_at_most(pieces[end].high, pieces[first].high))
            end++;
        draw_level(canvas, pieces + first, pieces + end);
    }
}
