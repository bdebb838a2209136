/* Keeps the page's drop-downs and the view state in step. The layout is in fill_page.ui. */
#include "ui/pages/fill_page.h"

#include "ui/widgets/common.h"
#include "ui/widgets/layer_toggles.h"
#include "ui/widgets/legend.h"

struct _BnFillPage {
    GtkBox parent;
    BnViewState *view_state;
    const BnFillOverlay *fill;
    GtkDropDown *colour_by, *other_agent, *storey, *debug_view;
    GtkWidget *other_agent_label;
    GtkLabel *bands_note;
    BnLegend *legend;
    BnReadout *readout;
    bool is_updating_widgets; /* set while the code changes the drop-downs, so that it is not taken
                                 for a choice */
};

G_DEFINE_FINAL_TYPE(BnFillPage, bn_fill_page, GTK_TYPE_BOX)

static const char *const DEBUG_VIEW_NAMES[] = {[BN_DEBUG_VIEW_NONE] = "Off",
                                               [BN_DEBUG_VIEW_INPUT] = "Shapes measured",
                                               [BN_DEBUG_VIEW_TILES] = "Tile borders",
                                               [BN_DEBUG_VIEW_REBUILDS] = "Tile rebuilds",
                                               NULL};

static const char *bands_note(const BnViewState *view_state) {
    if (!view_state->bands_by) return NULL;
    if (view_state->bands_by == BN_BANDS_BY_STAGE)
        return "The stage of play at which the ground opens up.";
    return view_state->has_time_origin
               ? "Click the ground to count from another point."
               : "From the start. Click the ground to count from another point.";
}

/* The drop-down lists each BnColourBy, and then the BnBandsBy. */
enum { BEFORE_BANDS = BN_N_COLOURINGS - 1 };

static void show_colourings(BnFillPage *self) {
    const BnViewState *view_state = self->view_state;
    const char *names[] = {[BEFORE_BANDS + BN_BANDS_BY_STAGE] = "Stage",
                           [BEFORE_BANDS + BN_BANDS_BY_TIME] = "Time",
                           NULL};
    for (int by = 0; by < BN_N_COLOURINGS; by++) names[by] = bn_colouring_name((BnColourBy)by);
    bn_drop_down_show(self->colour_by, names,
                      view_state->bands_by ? BEFORE_BANDS + (int)view_state->bands_by
                                           : (int)view_state->colour_by);
    bn_label_show(self->bands_note,
                  view_state->bands_status ? view_state->bands_status : bands_note(view_state));
}

static void choose_colouring(BnViewState *view_state, int index) {
    if (index < BN_N_COLOURINGS)
        bn_view_state_colour_by(view_state, (BnColourBy)index);
    else
        bn_view_state_colour_by_bands(view_state, (BnBandsBy)(index - BEFORE_BANDS));
}

static void show_other_agents(BnFillPage *self) {
    const BnProfileDraft *draft = &self->view_state->draft;
    g_autofree const char **names = g_new0(const char *, bn_draft_count(draft) + 1);
    for (int i = 0; i < bn_draft_count(draft); i++) names[i] = bn_draft_agent(draft, i)->name;
    bn_drop_down_show(self->other_agent, names, self->view_state->other_agent);
    bool compares = self->view_state->colour_by == BN_COLOUR_BY_COMPARISON;
    gtk_widget_set_visible(GTK_WIDGET(self->other_agent), compares);
    gtk_widget_set_visible(self->other_agent_label, compares);
}

/* The drop-down lists "All" and then the storeys from the top down. This converts a storey's index
 * to its position there, and back. */
static int flip_storey(const BnViewState *view_state, int index) {
    return (int)view_state->storeys->len - index;
}

static void show_storeys(BnFillPage *self) {
    const BnViewState *view_state = self->view_state;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_ptr_array_add(names, g_strdup("All"));
    for (unsigned i = view_state->storeys->len; i-- > 0;) {
        long height = lround(g_array_index(view_state->storeys, BnStorey, i).floor);
        g_ptr_array_add(names, g_strdup_printf("%u, at height %ld", i + 1, height));
    }
    bn_drop_down_show(
        self->storey, (const char *const *)names->pdata,
        view_state->storey == BN_ALL_STOREYS ? 0 : flip_storey(view_state, view_state->storey));
}

static void on_changed(BnFillPage *self) {
    self->is_updating_widgets = true;
    show_colourings(self);
    show_other_agents(self);
    show_storeys(self);
    bn_drop_down_show(self->debug_view, DEBUG_VIEW_NAMES, (int)self->view_state->debug_view);
    bn_legend_show(self->legend, self->fill);
    self->is_updating_widgets = false;
}

static void on_chosen(BnFillPage *self, GParamSpec *property G_GNUC_UNUSED, GtkDropDown *list) {
    int index = (int)gtk_drop_down_get_selected(list);
    if (self->is_updating_widgets || index < 0) return;
    if (list == self->colour_by) choose_colouring(self->view_state, index);
    if (list == self->debug_view)
        bn_view_state_set_debug_view(self->view_state, (BnDebugView)index);
    if (list == self->other_agent) bn_view_state_choose_other_agent(self->view_state, index);
    if (list == self->storey)
        bn_view_state_choose_storey(self->view_state,
                                    index ? flip_storey(self->view_state, index) : BN_ALL_STOREYS);
}

BnFillPage *bn_fill_page_new(const BnFillOverlay *fill) {
    BnViewState *view_state = fill->view_state;
    BnFillPage *self = g_object_new(BN_TYPE_FILL_PAGE, NULL);
    self->view_state = view_state;
    self->fill = fill;
    gtk_box_insert_child_after(GTK_BOX(self), bn_layer_toggles_new(view_state),
                               GTK_WIDGET(self->legend));
    bn_signal_connect(view_state, "changed", on_changed, self);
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
    gtk_widget_class_bind_template_child(widget, BnFillPage, other_agent);
    gtk_widget_class_bind_template_child(widget, BnFillPage, other_agent_label);
    gtk_widget_class_bind_template_child(widget, BnFillPage, storey);
    gtk_widget_class_bind_template_child(widget, BnFillPage, debug_view);
    gtk_widget_class_bind_template_child(widget, BnFillPage, bands_note);
    gtk_widget_class_bind_template_child(widget, BnFillPage, legend);
    gtk_widget_class_bind_template_child(widget, BnFillPage, readout);
    gtk_widget_class_bind_template_callback(widget, on_chosen);
}
