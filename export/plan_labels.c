/* The title, legend and scales around a plan. */
#include "export/sheet.h"

/* Pixels. */
enum { TITLE_SIZE = 24, TEXT_SIZE = 14, SWATCH = 18, GAP = 8, LONGEST_BAR = 200, SHADES = 10 };

static void set_ink(const BnPlanSheet *sheet) {
    cairo_set_source_rgb(sheet->cairo, 0.13, 0.14, 0.16);
}

/* Returns where the text ends. */
static double write_text(const BnPlanSheet *sheet, double x, double baseline, const char *text) {
    set_ink(sheet);
    cairo_move_to(sheet->cairo, x, baseline);
    cairo_show_text(sheet->cairo, text);
    cairo_get_current_point(sheet->cairo, &x, NULL);
    cairo_new_path(sheet->cairo);
    return ceil(x);
}

static void set_font(const BnPlanSheet *sheet, double size, cairo_font_weight_t weight) {
    cairo_select_font_face(sheet->cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, weight);
    cairo_set_font_size(sheet->cairo, size);
}

static void fill_swatch(const BnPlanSheet *sheet, double x, double baseline, double width) {
    cairo_rectangle(sheet->cairo, x, baseline - TEXT_SIZE, width, SWATCH);
    cairo_fill(sheet->cairo);
}

/* Returns where the next one starts. */
static double draw_key(const BnPlanSheet *sheet, double x, double baseline, BnSwatch swatch) {
    bn_sheet_set_colour(sheet, swatch, 1);
    fill_swatch(sheet, x, baseline, SWATCH);
    return write_text(sheet, x + SWATCH + GAP, baseline, swatch.label) + 3 * GAP;
}

static void draw_legend(const BnPlanSheet *sheet, double baseline) {
    double x = BN_SHEET_MARGIN;
    if (!sheet->options->gained) {
        for (int fill = 0; fill < BN_N_FILLS; fill++)
            x = draw_key(sheet, x, baseline, bn_fill_swatch((BnFill)fill));
        return;
    }
    BnSwatch keys[] = {bn_change_swatch(true), bn_change_swatch(false), bn_unchanged_swatch(true),
                       bn_unchanged_swatch(false)};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) x = draw_key(sheet, x, baseline, keys[i]);
    write_text(sheet, x, baseline, "Arrows are connections.");
}

/* Returns where it ends. The bar is a power of two long, like an editor's grid. */
static double draw_scale_bar(const BnPlanSheet *sheet, double baseline) {
    double units = exp2(floor(log2(LONGEST_BAR / sheet->scale))), length = units * sheet->scale;
    set_ink(sheet);
    cairo_set_line_width(sheet->cairo, 2);
    cairo_move_to(sheet->cairo, BN_SHEET_MARGIN, baseline - GAP);
    cairo_rel_line_to(sheet->cairo, 0, GAP);
    cairo_rel_line_to(sheet->cairo, length, 0);
    cairo_rel_line_to(sheet->cairo, 0, -GAP);
    cairo_stroke(sheet->cairo);
    g_autofree char *label = g_strdup_printf("%.0f units", units);
    return write_text(sheet, BN_SHEET_MARGIN + length + GAP, baseline, label);
}

static void draw_height_scale(const BnPlanSheet *sheet, double x, double baseline) {
    long low = lround(sheet->bounds.low.z), high = lround(sheet->bounds.high.z);
    if (high - low <= 1) return;
    g_autofree char *low_label = g_strdup_printf("Height %ld", low);
    g_autofree char *high_label = g_strdup_printf("%ld", high);
    x = write_text(sheet, x, baseline, low_label) + GAP;
    for (int shade = 0; shade < SHADES; shade++) {
        bn_sheet_set_colour(sheet, bn_sheet_swatch(sheet, BN_FILL_OPEN), shade / (SHADES - 1.0));
        fill_swatch(sheet, x + shade * GAP, baseline, GAP);
    }
    write_text(sheet, x + (SHADES + 1) * GAP, baseline, high_label);
}

void bn_sheet_draw_labels(const BnPlanSheet *sheet) {
    set_font(sheet, TITLE_SIZE, CAIRO_FONT_WEIGHT_BOLD);
    write_text(sheet, BN_SHEET_MARGIN, BN_SHEET_MARGIN + TEXT_SIZE, sheet->options->title);
    set_font(sheet, TEXT_SIZE, CAIRO_FONT_WEIGHT_NORMAL);
    write_text(sheet, BN_SHEET_MARGIN, BN_SHEET_HEADER - TITLE_SIZE, sheet->options->subtitle);

    double baseline = sheet->height - BN_SHEET_MARGIN;
    draw_legend(sheet, baseline - 2 * SWATCH);
    if (bn_box_is_empty(sheet->bounds))
        write_text(sheet, BN_SHEET_MARGIN, baseline, "There is no ground to show.");
    else
        draw_height_scale(sheet, draw_scale_bar(sheet, baseline) + 5 * GAP, baseline);
}
