/* Draws a plan's ground by the painter's algorithm, from the lowest up, and outlines it where the
 * floor ends or steps. */
#include "export/plan/canvas_private.h"

/* Pixels. */
static const double seam_cover = 1.2, edge_sample_spacing = 2;

/* u. How far beyond an edge the ground is probed, and the lowest riser that is drawn. */
static const double edge_probe_distance = 0.25, min_riser = 1;

/* The brightness of the lowest ground: any darker, and the fills become hard to tell apart. */
static const double darkest = 0.68;

typedef enum Edge { EDGE_NONE, EDGE_RISER, EDGE_END } Edge;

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

void bn_canvas_line_to(const BnPlanCanvas *canvas, BnVec2 point) {
    point = on_canvas(canvas, point);
    cairo_line_to(canvas->cairo, point.x, point.y);
}

static void trace_piece(const BnPlanCanvas *canvas, const BnPlanPiece *piece) {
    double range = canvas->bounds.high.z - canvas->bounds.low.z;
    double below_top = canvas->bounds.high.z - (piece->low + piece->high) / 2;
    bn_canvas_set_colour(canvas, piece->swatch, range > min_riser ? 1 - below_top / range : 1);
    for (unsigned i = 0; i < piece->n_points; i++)
        bn_canvas_line_to(canvas, corner(canvas, piece, i));
    cairo_close_path(canvas->cairo);
}

static Edge edge_at(const BnPlanCanvas *canvas, const BnPlanPiece *piece, BnVec2 beyond) {
    double z = bn_field_at(piece->floor, beyond);
    double step = bn_ground_summary(canvas->ground)->rules.stair_rise + BN_TOL_LIMIT;
    const BnPatch *next = bn_ground_probe(canvas->ground, bn_with_z(beyond, z + step));
    double drop = next ? z - bn_field_at(next->floor, beyond) : INFINITY;
    if (drop > step) return EDGE_END;
    return drop >= min_riser ? EDGE_RISER : EDGE_NONE;
}

static void draw_edge(const BnPlanCanvas *canvas, Edge edge, BnVec2 from, BnVec2 to) {
    if (edge == EDGE_NONE) return;
    cairo_set_source_rgba(canvas->cairo, 0.05, 0.06, 0.08, edge == EDGE_END ? 1 : 0.4);
    cairo_set_line_width(canvas->cairo, edge == EDGE_END ? 1.1 : 0.8);
    bn_canvas_line_to(canvas, from);
    bn_canvas_line_to(canvas, to);
    cairo_stroke(canvas->cairo);
}

/* One side may run along a wall, a stair and more floor, so it is sampled all along its length. */
static void outline_side(const BnPlanCanvas *canvas, const BnPlanPiece *piece, BnVec2 from,
                         BnVec2 to) {
    double length = bn_distance2(from, to);
    if (length < BN_TOL_LIMIT) return;
    BnVec2 outwards = bn_scale2(bn_left2(bn_sub2(from, to)), edge_probe_distance / length);
    int samples = (int)ceil(length * canvas->scale / edge_sample_spacing);
    Edge run = EDGE_NONE;
    BnVec2 run_start = from;
    for (int i = 0; i < samples; i++) {
        Edge edge =
            edge_at(canvas, piece, bn_add2(bn_mix2(from, to, (i + 0.5) / samples), outwards));
        if (edge == run) continue;
        BnVec2 change = bn_mix2(from, to, (double)i / samples);
        draw_edge(canvas, run, run_start, change);
        run = edge;
        run_start = change;
    }
    draw_edge(canvas, run, run_start, to);
}

static void outline_piece(const BnPlanCanvas *canvas, const BnPlanPiece *piece) {
    for (unsigned i = 0; i < piece->n_points; i++)
        outline_side(canvas, piece, corner(canvas, piece, i), corner(canvas, piece, i + 1));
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
