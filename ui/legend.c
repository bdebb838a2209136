#include "ui/legend.h"

#include "ui/labels.h"

struct _BnLegend {
    GtkGrid parent;
    GtkLabel *shares[BN_N_FILLS];
};

G_DEFINE_FINAL_TYPE(BnLegend, bn_legend, GTK_TYPE_GRID)

typedef struct Sample {
    BnSwatch swatch;
    BnMarking marking;
} Sample;

static void trace_mark(cairo_t *cairo, BnMarking marking, double x, double y) {
    cairo_new_sub_path(cairo);
    if (marking == BN_MARKING_DOTS) cairo_arc(cairo, x + 4, y + 4, 1, 0, 2 * G_PI);
    if (marking == BN_MARKING_DASHES) cairo_rectangle(cairo, x + 2, y + 4, 3, 0);
    if (marking == BN_MARKING_STRIPES) {
        cairo_move_to(cairo, x, y);
        cairo_line_to(cairo, x + 8, y + 8);
    }
}

static void draw_sample(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width, int height,
                        gpointer data) {
    const Sample *sample = data;
    BnSwatch swatch = sample->swatch;
    cairo_set_source_rgb(cairo, swatch.red / 255.0, swatch.green / 255.0, swatch.blue / 255.0);
    cairo_paint(cairo);
    for (int y = 0; y < height; y += 8)
        for (int x = 0; x < width; x += 8) trace_mark(cairo, sample->marking, x, y);
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.35);
    cairo_stroke(cairo);
}

static void add_row(BnLegend *self, int row, Sample sample) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 24, "content-height", 16,
                                   "valign", GTK_ALIGN_CENTER, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_sample,
                                   g_memdup2(&sample, sizeof sample), g_free);
    GtkWidget *label = bn_label_new(sample.swatch.label, NULL);
    gtk_widget_set_hexpand(label, TRUE);
    gtk_grid_attach(GTK_GRID(self), area, 0, row, 1, 1);
    gtk_grid_attach(GTK_GRID(self), label, 1, row, 1, 1);
}

void bn_legend_show(BnLegend *self, const BnFillMesh *fill) {
    double total = 0;
    for (int i = 0; i < BN_N_FILLS; i++) total += fill->areas[i];
    for (int i = 0; i < BN_N_FILLS; i++) {
        double percent = total > 0 ? 100 * fill->areas[i] / total : 0;
        if (percent >= 1)
            bn_label_printf(self->shares[i], "%.0f%%", percent);
        else
            gtk_label_set_text(self->shares[i], percent > 0 ? "< 1%" : "");
    }
}

static void bn_legend_init(BnLegend *self) {
    g_object_set(self, "column-spacing", 8, "row-spacing", 3, NULL);
    for (BnFill fill = 0; fill < (BnFill)BN_N_FILLS; fill++) {
        BnMarking marking = fill == BN_FILL_UNUSABLE ? BN_MARKING_UNUSABLE : BN_MARKING_NONE;
        add_row(self, (int)fill, (Sample){bn_fill_swatch(fill), marking});
        GtkWidget *share = bn_label_new("", "dim-label");
        gtk_widget_set_halign(share, GTK_ALIGN_END);
        gtk_grid_attach(GTK_GRID(self), share, 2, (int)fill, 1, 1);
        self->shares[fill] = GTK_LABEL(share);
    }
    add_row(self, BN_N_FILLS, (Sample){{"Travel cost above 1", 170, 176, 186}, BN_MARKING_COSTLY});
    add_row(self, BN_N_FILLS + 1,
            (Sample){{"Travel cost below 1", 170, 176, 186}, BN_MARKING_CHEAP});
}

static void bn_legend_class_init(BnLegendClass *klass G_GNUC_UNUSED) {}
