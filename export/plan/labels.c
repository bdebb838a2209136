/* Draws the title, the legend, the scale bar and the height scale around a plan. */
#include "export/plan/canvas_private.h"

/* Pixels. */
enum { TITLE_SIZE = 24, TEXT_SIZE = 14, SWATCH = 18, GAP = 8, LONGEST_BAR = 200, SHADES = 10 };
enum { ROW = SWATCH + GAP, LETTER = 8 };

static void set_text_colour(const BnPlanCanvas *canvas) {
    cairo_set_source_rgb(canvas->cairo, 0.13, 0.14, 0.16);
}

/* Returns where the text ends. */
static double write_text(const BnPlanCanvas *canvas, double x, double baseline, const char *text) {
    set_text_colour(canvas);
    cairo_move_to(canvas->cairo, x, baseline);
    cairo_show_text(canvas->cairo, text);
    cairo_get_current_point(canvas->cairo, &x, NULL);
    cairo_new_path(canvas->cairo);
    return ceil(x);
}

static void set_font(const BnPlanCanvas *canvas, double size, cairo_font_weight_t weight) {
    cairo_select_font_face(canvas->cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, weight);
    cairo_set_font_size(canvas->cairo, size);
}

static void fill_swatch(const BnPlanCanvas *canvas, double x, double baseline, double width) {
    cairo_rectangle(canvas->cairo, x, baseline - TEXT_SIZE, width, SWATCH);
    cairo_fill(canvas->cairo);
}

/* Draws one entry of the legend, and returns where the next starts. */
static double draw_key(const BnPlanCanvas *canvas, double x, double baseline, BnSwatch swatch) {
    bn_canvas_set_colour(canvas, swatch, 1);
    fill_swatch(canvas, x, baseline, SWATCH);
    return write_text(canvas, x + SWATCH + GAP, baseline, swatch.label) + 3 * GAP;
}

/* The legend of bands is a table that is read down each column. It is laid out before there is a
 * font to measure. */
typedef struct Table {
    int column_width, n_rows;
} Table;

static Table table_of(const BnPlanCanvas *canvas, const BnBands *bands) {
    long longest = 0;
    for (int i = 0; i < bands->swatches.count; i++)
        longest = MAX(longest, g_utf8_strlen(bands->swatches.at[i].label, -1));
    int width = SWATCH + 3 * GAP + LETTER * (int)longest;
    int n_columns = MAX((canvas->width - 2 * BN_CANVAS_MARGIN) / width, 1);
    return (Table){width, (bands->swatches.count + n_columns - 1) / n_columns};
}

int bn_canvas_legend_height(const BnPlanCanvas *canvas) {
    const BnBands *bands = canvas->options->bands;
    return bands ? (table_of(canvas, bands).n_rows - 1) * ROW : 0;
}

static void draw_band_legend(const BnPlanCanvas *canvas, const BnBands *bands, double baseline) {
    Table table = table_of(canvas, bands);
    for (int i = 0; i < bands->swatches.count; i++) {
        int column = i / table.n_rows, rows_below = table.n_rows - 1 - i % table.n_rows;
        draw_key(canvas, BN_CANVAS_MARGIN + column * table.column_width,
                 baseline - rows_below * ROW, bands->swatches.at[i]);
    }
}

static void draw_legend(const BnPlanCanvas *canvas, double baseline) {
    if (canvas->options->bands) {
        draw_band_legend(canvas, canvas->options->bands, baseline);
        return;
    }
    double x = BN_CANVAS_MARGIN;
    if (!canvas->options->gained) {
        for (int fill = 0; fill < BN_N_FILLS; fill++)
            x = draw_key(canvas, x, baseline, bn_fill_swatch((BnFill)fill));
        return;
    }
    BnSwatch keys[] = {bn_change_swatch(true), bn_change_swatch(false), bn_unchanged_swatch(true),
                       bn_unchanged_swatch(false)};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) x = draw_key(canvas, x, baseline, keys[i]);
    write_text(canvas, x, baseline, "Arrows are connections.");
}

/* Returns where it ends. The bar is a power of two long, like an editor's grid. */
static double draw_scale_bar(const BnPlanCanvas *canvas, double baseline) {
    double units = exp2(floor(log2(LONGEST_BAR / canvas->scale))), length = units * canvas->scale;
    set_text_colour(canvas);
    cairo_set_line_width(canvas->cairo, 2);
    cairo_move_to(canvas->cairo, BN_CANVAS_MARGIN, baseline - GAP);
    cairo_rel_line_to(canvas->cairo, 0, GAP);
    cairo_rel_line_to(canvas->cairo, length, 0);
    cairo_rel_line_to(canvas->cairo, 0, -GAP);
    cairo_stroke(canvas->cairo);
    g_autofree char *label = g_strdup_printf("%.0f units", units);
    return write_text(canvas, BN_CANVAS_MARGIN + length + GAP, baseline, label);
}

static void draw_height_scale(const BnPlanCanvas *canvas, double x, double baseline) {
    long low = lround(canvas->bounds.low.z), high = lround(canvas->bounds.high.z);
    if (high - low <= 1 || canvas->options->bands) return;
    g_autofree char *low_label = g_strdup_printf("Height %ld", low);
    g_autofree char *high_label = g_strdup_printf("%ld", high);
    x = write_text(canvas, x, baseline, low_label) + GAP;
    for (int shade = 0; shade < SHADES; shade++) {
        bn_canvas_set_colour(canvas, bn_canvas_swatch(canvas, BN_FILL_OPEN),
                             shade / (SHADES - 1.0));
        fill_swatch(canvas, x + shade * GAP, baseline, GAP);
    }
    write_text(canvas, x + (SHADES + 1) * GAP, baseline, high_label);
}

void bn_canvas_draw_labels(const BnPlanCanvas *canvas) {
    set_font(canvas, TITLE_SIZE, CAIRO_FONT_WEIGHT_BOLD);
    write_text(canvas, BN_CANVAS_MARGIN, BN_CANVAS_MARGIN + TEXT_SIZE, canvas->options->title);
    set_font(canvas, TEXT_SIZE, CAIRO_FONT_WEIGHT_NORMAL);
    write_text(canvas, BN_CANVAS_MARGIN, BN_CANVAS_HEADER - TITLE_SIZE, canvas->options->subtitle);

    double baseline = canvas->height - BN_CANVAS_MARGIN;
    draw_legend(canvas, baseline - 2 * SWATCH);
    if (bn_box_is_empty(canvas->bounds))
        write_text(canvas, BN_CANVAS_MARGIN, baseline, "There is no ground to show.");
    else
        draw_height_scale(canvas, draw_scale_bar(canvas, baseline) + 5 * GAP, baseline);
}
