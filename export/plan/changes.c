/* Draws what an edit changed over a plan's ground: gained and lost areas, and an arrow for each
 * connection. */
#include "export/plan/canvas_private.h"

/* Pixels. */
static const double arrow_width = 2.5, arrow_halo = 5.5, arrow_head = 12, stripe_spacing = 7;

static void set_colour(const BnPlanCanvas *canvas, bool gained) {
    bn_canvas_set_colour(canvas, bn_change_swatch(gained), 1);
}

void bn_canvas_include_changes(BnPlanCanvas *canvas, const BnPlanChanges *changes) {
    for (int i = 0; i < changes->n_pieces; i++) {
        const BnChangedPiece *piece = &changes->pieces[i];
        for (const BnVec2 *point = piece->points; point < piece->points + piece->n_points; point++)
            canvas->bounds =
                bn_box_with(canvas->bounds, bn_with_z(*point, bn_field_at(piece->floor, *point)));
    }
}

static void trace_pieces(const BnPlanCanvas *canvas, const BnPlanChanges *changes) {
    for (int i = 0; i < changes->n_pieces; i++) {
        cairo_new_sub_path(canvas->cairo);
        for (int k = 0; k < changes->pieces[i].n_points; k++)
            bn_canvas_line_to(canvas, changes->pieces[i].points[k]);
        cairo_close_path(canvas->cairo);
    }
}

/* Stripes the places where gained and lost ground overlap, as when a floor is raised, so that both
 * show. */
static void stripe_overlap(const BnPlanCanvas *canvas) {
    cairo_save(canvas->cairo);
    trace_pieces(canvas, canvas->options->gained);
    cairo_clip(canvas->cairo);
    trace_pieces(canvas, canvas->options->lost);
    cairo_clip(canvas->cairo);
    for (int i = 0; i * stripe_spacing < canvas->width + canvas->height; i++) {
        cairo_move_to(canvas->cairo, i * stripe_spacing, 0);
        cairo_line_to(canvas->cairo, 0, i * stripe_spacing);
    }
    set_colour(canvas, false);
    cairo_set_line_width(canvas->cairo, stripe_spacing / 3);
    cairo_stroke(canvas->cairo);
    cairo_restore(canvas->cairo);
}

static void draw_arrow(const BnPlanCanvas *canvas, BnVec2 from, BnVec2 to, bool gained) {
    if (bn_within2(from, to, BN_TOL_LIMIT)) return;
    BnVec2 back = bn_scale2(bn_unit2(bn_sub2(from, to)), arrow_head / canvas->scale);
    BnVec2 aside = bn_scale2(bn_left2(back), 0.5);
    bn_canvas_line_to(canvas, from);
    bn_canvas_line_to(canvas, to);
    cairo_new_sub_path(canvas->cairo);
    bn_canvas_line_to(canvas, bn_add2(to, bn_add2(back, aside)));
    bn_canvas_line_to(canvas, to);
    bn_canvas_line_to(canvas, bn_add2(to, bn_sub2(back, aside)));
    cairo_set_source_rgb(canvas->cairo, 1, 1, 1);
    cairo_set_line_width(canvas->cairo, arrow_halo);
    cairo_stroke_preserve(canvas->cairo);
    set_colour(canvas, gained);
    cairo_set_line_width(canvas->cairo, arrow_width);
    cairo_stroke(canvas->cairo);
}

static void fill_pieces(const BnPlanCanvas *canvas, const BnPlanChanges *changes, bool gained) {
    trace_pieces(canvas, changes);
    set_colour(canvas, gained);
    cairo_fill(canvas->cairo);
}

static void draw_arrows(const BnPlanCanvas *canvas, const BnPlanChanges *changes, bool gained) {
    for (int i = 0; i < changes->n_connections; i++)
        draw_arrow(canvas, bn_xy(changes->connections[i].from), bn_xy(changes->connections[i].to),
                   gained);
}

void bn_canvas_draw_changes(const BnPlanCanvas *canvas) {
    fill_pieces(canvas, canvas->options->lost, false);
    fill_pieces(canvas, canvas->options->gained, true);
    stripe_overlap(canvas);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_ROUND);
    draw_arrows(canvas, canvas->options->gained, true);
    draw_arrows(canvas, canvas->options->lost, false);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
}
