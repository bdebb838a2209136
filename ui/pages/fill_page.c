#include "ui/pages/fill_page.h"

#include "plugin/wording.h"
#include "ui/widgets/common.h"
#include "ui/widgets/layer_toggles.h"
#include "ui/widgets/legend.h"

struct _BnFillPage {
    GtkBox parent;
    BnLens *lens;
    const BnFillOverlay *fill;
    GtkDropDown *colour_by, *rival, *storey, *inside;
    GtkWidget *rival_label;
    BnLegend *legend;
    BnReadout *readout;
    bool is_showing; /* so a change in a list is not the user's */
};

G_DEFINE_FINAL_TYPE(BnFillPage, bn_fill_page, GTK_TYPE_BOX)

static const char *const INSIDES[] = {[BN_INSIDE_NOTHING] = "Nothing",
                                      [BN_INSIDE_INPUT] = "Input geometry",
                                      [BN_INSIDE_TILES] = "Tile borders",
                                      [BN_INSIDE_REBUILDS] = "Tile rebuilds",
                                      NULL};

static void show_colourings(BnFillPage *self) {
    const char *names[BN_N_COLOURINGS + 1] = {0};
    for (int by = 0; by < BN_N_COLOURINGS; by++) names[by] = bn_colouring_name((BnColourBy)by);
    bn_drop_down_show(self->colour_by, names, (int)self->lens->colour_by);
}

static void show_rivals(BnFillPage *self) {
    const BnProfileDraft *draft = &self->lens->draft;
    g_autofree const char **names = g_new0(const char *, bn_draft_count(draft) + 1);
    for (int i = 0; i < bn_draft_count(draft); i++) names[i] = bn_draft_agent(draft, i)->name;
    bn_drop_down_show(self->rival, names, self->lens->rival);
    bool compares = self->lens->colour_by == BN_COLOUR_BY_COMPARISON;
    gtk_widget_set_visible(GTK_WIDGET(self->rival), compares);
    gtk_widget_set_visible(self->rival_label, compares);
}

/* The list runs from the top storey down, as a lift's buttons do, after the entry for them all.
 * This turns a storey into its place there, and a place into its storey. */
static int flip_storey(const BnLens *lens, int index) {
    return (int)lens->storeys->len - index;
}

static void show_storeys(BnFillPage *self) {
    const BnLens *lens = self->lens;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_ptr_array_add(names, g_strdup("All"));
    for (unsigned i = lens->storeys->len; i-- > 0;) {
        BnNumberText height = bn_number_text(g_array_index(lens->storeys, BnStorey, i).floor);
        g_ptr_array_add(names, g_strdup_printf("%u, at height %s", i + 1, height.text));
    }
    bn_drop_down_show(self->storey, (const char *const *)names->pdata,
                      lens->storey == BN_ALL_STOREYS ? 0 : flip_storey(lens, lens->storey));
}

static void on_changed(BnFillPage *self) {
    self->is_showing = true;
    show_colourings(self);
    show_rivals(self);
    show_storeys(self);
    bn_drop_down_show(self->inside, INSIDES, (int)self->lens->inside);
    bn_legend_show(self->legend, self->fill);
    self->is_showing = false;
}

static void on_chosen(BnFillPage *self, GParamSpec *property G_GNUC_UNUSED, GtkDropDown *list) {
    int index = (int)gtk_drop_down_get_selected(list);
    if (self->is_showing || index < 0) return;
    if (list == self->colour_by) bn_lens_colour_by(self->lens, (BnColourBy)index);
    if (list == self->inside) bn_lens_see_inside(self->lens, (BnInside)index);
    if (list == self->rival) bn_lens_choose_rival(self->lens, index);
    if (list == self->storey)
        bn_lens_choose_storey(self->lens, index ? flip_storey(self->lens, index) : BN_ALL_STOREYS);
}

BnFillPage *bn_fill_page_new(const BnFillOverlay *fill) {
    BnLens *lens = fill->lens;
    BnFillPage *self = g_object_new(BN_TYPE_FILL_PAGE, NULL);
    self->lens = lens;
    self->fill = fill;
    gtk_box_insert_child_after(GTK_BOX(self), bn_layer_choice_new(lens), GTK_WIDGET(self->legend));
    bn_follow(lens, "changed", on_changed, self);
    on_changed(self);
    return self;
}

BnReadout *bn_fill_page_readout(BnFillPage *self) {
    return self->readout;
}

static void bn_fill_page_init(BnFillPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void bn_fill_page_class_init(BnFillPageClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    g_type_ensure(BN_TYPE_LEGEND);
    g_type_ensure(BN_TYPE_READOUT);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/pages/fill_page.ui");
    gtk_widget_class_bind_template_child(widget, BnFillPage, colour_by);
    gtk_widget_class_bind_template_child(widget, BnFillPage, rival);
    gtk_widget_class_bind_template_child(widget, BnFillPage, rival_label);
    gtk_widget_class_bind_template_child(widget, BnFillPage, storey);
    gtk_widget_class_bind_template_child(widget, BnFillPage, inside);
    gtk_widget_class_bind_template_child(widget, BnFillPage, legend);
    gtk_widget_class_bind_template_child(widget, BnFillPage, readout);
    gtk_widget_class_bind_template_callback(widget, on_chosen);
}
