/* Formats a BnSample and a BnVerdict into a grid of labels. */
#include "ui/widgets/readout.h"

#include "ui/model/words.h"
#include "ui/widgets/common.h"

typedef enum Row { HEADROOM, WIDTH, SLOPE, LIQUID, COST, GROUND, N_ROWS } Row;

struct _BnReadout {
    GtkGrid parent;
    GtkLabel *verdict, *values[N_ROWS];
};

G_DEFINE_FINAL_TYPE(BnReadout, bn_readout, GTK_TYPE_GRID)

static void show_liquid(GtkLabel *label, const BnSample *sample) {
    if (sample->liquid == BN_LIQUID_NONE)
        bn_label_printf(label, "none");
    else
        bn_label_printf(label, "%s, %s deep", bn_liquid_name(sample->liquid),
                        bn_length_text(sample->water_depth).text);
}

static void show_cost(GtkLabel *label, const BnSample *sample, const BnVerdict *verdict) {
    BnNumberText of_room = bn_number_text(sample->travel_cost);
    if (verdict->use == BN_UNUSABLE || verdict->cost == sample->travel_cost)
        bn_label_printf(label, "%s", of_room.text);
    else
        bn_label_printf(label, "%s (%s for this agent)", of_room.text,
                        bn_number_text(verdict->cost).text);
}

void bn_readout_show(BnReadout *self, const BnSample *sample, const BnVerdict *verdict) {
    g_autofree char *words = bn_verdict_words(verdict, sample);
    bn_label_printf(self->verdict, "%s", words);
    bn_label_printf(self->values[HEADROOM], "%s", bn_length_text(sample->headroom).text);
    bn_label_printf(self->values[WIDTH], "%s", bn_length_text(sample->width).text);
    bn_label_printf(self->values[SLOPE], "%s°", bn_length_text(sample->slope).text);
    show_liquid(self->values[LIQUID], sample);
    show_cost(self->values[COST], sample, verdict);
    bn_label_printf(self->values[GROUND], "%s, at height %s", bn_source_name(sample->source),
                    bn_length_text(sample->z).text);
}

void bn_readout_clear(BnReadout *self) {
    bn_label_printf(self->verdict, "Point at the ground to measure it.");
    for (Row row = 0; row < N_ROWS; row++) bn_label_printf(self->values[row], "–");
}

static void bn_readout_init(BnReadout *self) {
    static const char *const names[N_ROWS] = {
        [HEADROOM] = "Headroom", [WIDTH] = "Width",      [SLOPE] = "Slope",
        [LIQUID] = "Liquid",     [COST] = "Travel cost", [GROUND] = "Ground",
    };
    GtkGrid *grid = GTK_GRID(self);
    g_object_set(self, "column-spacing", 12, "row-spacing", 2, NULL);
    self->verdict = GTK_LABEL(bn_label_new("", NULL));
    gtk_grid_attach(grid, GTK_WIDGET(self->verdict), 0, 0, 2, 1);
    for (int row = 0; row < N_ROWS; row++) {
        GtkWidget *value = bn_label_new("", NULL);
        gtk_widget_set_hexpand(value, TRUE);
        gtk_grid_attach(grid, bn_label_new(names[row], "dim-label"), 0, row + 1, 1, 1);
        gtk_grid_attach(grid, value, 1, row + 1, 1, 1);
        self->values[row] = GTK_LABEL(value);
    }
    bn_readout_clear(self);
}

static void bn_readout_class_init(BnReadoutClass *klass G_GNUC_UNUSED) {}
