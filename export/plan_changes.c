/* What an edit changed, over the ground of a plan. */
#include "export/sheet.h"

/* Pixels. */
static const double arrow_width = 2.5, arrow_halo = 5.5, arrow_head = 12, stripe_spacing = 7;

static void set_colour(const BnPlanSheet *sheet, bool gained) {
    bn_sheet_set_colour(sheet, bn_change_swatch(gained), 1);
}

void bn_sheet_include_changes(BnPlanSheet *sheet, const BnPlanChanges *changes) {
    for (int i = 0; i < changes->n_pieces; i++) {
        const BnChangedPiece *piece = &changes->pieces[i];
        for (const BnVec2 *point = piece->points; point < piece->points + piece->n_points; point++)
            sheet->bounds =
                bn_box_with(sheet->bounds, bn_with_z(*point, bn_field_at(piece->floor, *point)));
    }
}

static void trace_pieces(const BnPlanSheet *sheet, const BnPlanChanges *changes) {
    for (int i = 0; i < changes->n_pieces; i++) {
        cairo_new_sub_path(sheet->cairo);
        for (int k = 0; k < changes->pieces[i].n_points; k++)
            bn_sheet_line_to(sheet, changes->pieces[i].points[k]);
        cairo_close_path(sheet->cairo);
    }
}

/* Where one lies over the other, as when a floor is raised, both show. */
static void stripe_overlap(const BnPlanSheet *sheet) {
    cairo_save(sheet->cairo);
    trace_pieces(sheet, sheet->options->gained);
    cairo_clip(sheet->cairo);
    trace_pieces(sheet, sheet->options->lost);
    cairo_clip(sheet->cairo);
    for (int i = 0; i * stripe_spacing < sheet->width + sheet->height; i++) {
        cairo_move_to(sheet->cairo, i * stripe_spacing, 0);
        cairo_line_to(sheet->cairo, 0, i * stripe_spacing);
    }
    set_colour(sheet, false);
    cairo_set_line_width(sheet->cairo, stripe_spacing / 3);
    cairo_stroke(sheet->cairo);
    cairo_restore(sheet->cairo);
}

static void draw_arrow(const BnPlanSheet *sheet, BnVec2 from, BnVec2 to, bool gained) {
    if (bn_within2(from, to, BN_TOL_LIMIT)) return;
    BnVec2 back = bn_scale2(bn_unit2(bn_sub2(from, to)), arrow_head / sheet->scale);
    BnVec2 aside = bn_scale2(bn_left2(back), 0.5);
    bn_sheet_line_to(sheet, from);
    bn_sheet_line_to(sheet, to);
    cairo_new_sub_path(sheet->cairo);
    bn_sheet_line_to(sheet, bn_add2(to, bn_add2(back, aside)));
    bn_sheet_line_to(sheet, to);
    bn_sheet_line_to(sheet, bn_add2(to, bn_sub2(back, aside)));
    cairo_set_source_rgb(sheet->cairo, 1, 1, 1);
    cairo_set_line_width(sheet->cairo, arrow_halo);
    cairo_stroke_preserve(sheet->cairo);
    set_colour(sheet, gained);
    cairo_set_line_width(sheet->cairo, arrow_width);
    cairo_stroke(sheet->cairo);
}

static void fill_pieces(const BnPlanSheet *sheet, const BnPlanChanges *changes, bool gained) {
    trace_pieces(sheet, changes);
    set_colour(sheet, gained);
    cairo_fill(sheet->cairo);
}

static void draw_arrows(const BnPlanSheet *sheet, const BnPlanChanges *changes, bool gained) {
    for (int i = 0; i < changes->n_connections; i++)
        draw_arrow(sheet, bn_xy(changes->connections[i].from), bn_xy(changes->connections[i].to),
                   gained);
}

void bn_sheet_draw_changes(const BnPlanSheet *sheet) {
    fill_pieces(sheet, sheet->options->lost, false);
    fill_pieces(sheet, sheet->options->gained, true);
    stripe_overlap(sheet);
    cairo_set_line_cap(sheet->cairo, CAIRO_LINE_CAP_ROUND);
    draw_arrows(sheet, sheet->options->gained, true);
    draw_arrows(sheet, sheet->options->lost, false);
    cairo_set_line_cap(sheet->cairo, CAIRO_LINE_CAP_BUTT);
}
