/* Keeps as many legend rows as were ever needed, hides those not in use, and paints each row's
 * sample with cairo. */
#include "ui/widgets/legend.h"

#include "ui/overlay/debug_views.h"
#include "ui/overlay/fill_style.h"
#include "ui/widgets/common.h"

typedef struct Sample {
    BnSwatch swatch;
    BnMarking marking;
} Sample;

typedef struct Row {
    Sample sample;
    GtkWidget *box, *picture;
    GtkLabel *name, *percentage;
} Row;

struct _BnLegend {
    GtkBox parent;
    GPtrArray *rows; /* Row */
};

G_DEFINE_FINAL_TYPE(BnLegend, bn_legend, GTK_TYPE_BOX)

static void add_line(cairo_t *cairo, double x, double y, double across, double down) {
    cairo_move_to(cairo, x, y);
    cairo_rel_line_to(cairo, across, down);
}

/* One period of shaders/overlay.frag's pattern, seen from above. */
static void add_mark_path(cairo_t *cairo, BnMarking marking, double x, double y) {
    cairo_new_sub_path(cairo);
    if (marking == BN_MARKING_DOTS) cairo_arc(cairo, x + 4, y + 4, 1, 0, 2 * G_PI);
    if (marking == BN_MARKING_DASHES) add_line(cairo, x + 2, y + 4, 4, 0);
    if (marking == BN_MARKING_STRIPES || marking == BN_MARKING_CROSSHATCH)
        add_line(cairo, x, y, 8, 8);
    if (marking == BN_MARKING_CROSSHATCH) add_line(cairo, x, y + 8, 8, -8);
    if (marking == BN_MARKING_BARS) add_line(cairo, x + 4, y, 0, 8);
    if (marking == BN_MARKING_CHEVRONS) {
        add_line(cairo, x, y + 6, 4, -4);
        cairo_rel_line_to(cairo, 4, 4);
    }
    if (marking == BN_MARKING_WAVES) {
        cairo_move_to(cairo, x, y + 4);
        cairo_rel_curve_to(cairo, 4, -4, 4, 4, 8, 0);
    }
}

static void draw_sample(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width, int height,
                        gpointer data) {
    const Sample *sample = data;
    BnSwatch swatch = sample->swatch;
    cairo_set_source_rgb(cairo, swatch.red / 255.0, swatch.green / 255.0, swatch.blue / 255.0);
    cairo_paint(cairo);
    for (int y = 0; y < height; y += 8)
        for (int x = 0; x < width; x += 8) add_mark_path(cairo, sample->marking, x, y);
    double ink = 0.3 * swatch.red + 0.59 * swatch.green + 0.11 * swatch.blue < 0.3 * 255;
    cairo_set_source_rgba(cairo, ink, ink, ink, 0.4);
    cairo_set_line_width(cairo, 1.6);
    cairo_stroke(cairo);
}

static void add_row(BnLegend *self) {
    Row *row = g_new0(Row, 1);
    g_ptr_array_add(self->rows, row);
    row->box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    row->picture = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 24, "content-height", 16,
                                "valign", GTK_ALIGN_CENTER, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(row->picture), draw_sample, &row->sample, NULL);
    row->name = GTK_LABEL(bn_wrapping_label_new("", NULL));
    row->percentage = GTK_LABEL(bn_label_new("", "dim-label"));
    gtk_label_set_ellipsize(row->percentage, PANGO_ELLIPSIZE_NONE);
    gtk_widget_set_hexpand(GTK_WIDGET(row->name), TRUE);
    gtk_box_append(GTK_BOX(row->box), row->picture);
    gtk_box_append(GTK_BOX(row->box), GTK_WIDGET(row->name));
    gtk_box_append(GTK_BOX(row->box), GTK_WIDGET(row->percentage));
    gtk_box_append(GTK_BOX(self), row->box);
}

static Row *row_at(BnLegend *self, int index) {
    while ((int)self->rows->len <= index) add_row(self);
    return self->rows->pdata[index];
}

static void hide_rows_from(BnLegend *self, int first) {
    for (int i = first; i < (int)self->rows->len; i++)
        gtk_widget_set_visible(row_at(self, i)->box, FALSE);
}

static void show_row(Row *row, Sample sample, double percent) {
    gtk_widget_set_visible(row->box, sample.swatch.label != NULL);
    if (!sample.swatch.label) return;
    row->sample = sample;
    gtk_widget_queue_draw(row->picture);
    bn_label_printf(row->name, "%s", sample.swatch.label);
    if (percent >= 1)
        bn_label_printf(row->percentage, "%.0f%%", percent);
    else
        bn_label_printf(row->percentage, "%s", percent > 0 ? "< 1%" : "");
}

static Sample sample_of(const BnFillOverlay *fill, int band) {
    BnColourBy by = fill->view_state->colour_by;
    if (band == (int)fill->areas->len - 1) return (Sample){.swatch = BN_SWATCH_UNREACHED};
    if (fill->bands) return (Sample){.swatch = fill->bands->swatches.at[band]};
    return (Sample){bn_band_swatch(by, band), bn_band_marking(by, band)};
}

/* A scale keeps its empty bands, since they tell what its colours mean. */
static void show_bands(BnLegend *self, const BnFillOverlay *fill) {
    const double *areas = (const void *)fill->areas->data;
    int count = (int)fill->areas->len;
    bool is_scale = fill->bands || fill->view_state->colour_by != BN_COLOUR_BY_VERDICT;
    double total = 0;
    for (int i = 0; i < count; i++) total += areas[i];
    for (int i = 0; i < count; i++) {
        bool is_listed = areas[i] > 0 || (is_scale && i < count - 1);
        show_row(row_at(self, i), is_listed ? sample_of(fill, i) : (Sample){0},
                 total > 0 ? 100 * areas[i] / total : 0);
    }
}

static void show_cost_row(Row *row, bool is_drawn, const char *label, BnMarking marking) {
    show_row(row, (Sample){{is_drawn ? label : NULL, 170, 176, 186}, marking}, 0);
}

static void name_agents(BnLegend *self, const BnFillOverlay *fill) {
    const BnViewState *view_state = fill->view_state;
    const BnAgent *agent = bn_view_state_agent(view_state);
    if (!agent || fill->bands) return;
    if (view_state->reached_by && strcmp(view_state->reached_by, agent->name) != 0)
        bn_label_printf(row_at(self, BN_MAX_BANDS)->name, "Out of %s’s reach",
                        view_state->reached_by);
    if (view_state->colour_by != BN_COLOUR_BY_COMPARISON) return;
    bn_label_printf(row_at(self, BN_USABLE_BY_FIRST)->name, "Only %s", agent->name);
    bn_label_printf(row_at(self, BN_USABLE_BY_SECOND)->name, "Only %s",
                    bn_draft_agent(&view_state->draft, view_state->other_agent)->name);
}

static void show_debug_view(BnLegend *self, BnDebugView debug_view) {
    for (int i = 0; i < BN_MAX_BANDS; i++)
        show_row(row_at(self, i), (Sample){.swatch = bn_debug_view_swatch(debug_view, i)}, 0);
    hide_rows_from(self, BN_MAX_BANDS);
}

void bn_legend_show(BnLegend *self, const BnFillOverlay *fill) {
    const BnViewState *view_state = fill->view_state;
    if (bn_debug_view_hides_fill(view_state->debug_view)) {
        show_debug_view(self, view_state->debug_view);
        return;
    }
    int count = (int)fill->areas->len;
    bool marks_costs = view_state->colour_by == BN_COLOUR_BY_VERDICT;
    show_bands(self, fill);
    name_agents(self, fill);
    show_cost_row(row_at(self, count), marks_costs && fill->has_costly, "Travel cost above 1",
                  BN_MARKING_COSTLY);
    show_cost_row(row_at(self, count + 1), marks_costs && fill->has_cheap, "Travel cost below 1",
                  BN_MARKING_CHEAP);
    hide_rows_from(self, count + 2);
}

static void bn_legend_init(BnLegend *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, NULL);
    self->rows = g_ptr_array_new_with_free_func(g_free);
}

static void bn_legend_finalize(GObject *object) {
    g_ptr_array_unref(BN_LEGEND(object)->rows);
    G_OBJECT_CLASS(bn_legend_parent_class)->finalize(object);
}

static void bn_legend_class_init(BnLegendClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_legend_finalize;
}
