/* Shows the tree of warnings after each build, and the button that cancels or repeats a build. The
 * layout is in warning_page.ui. */
#include "ui/pages/warning_page.h"

#include "ui/widgets/common.h"
#include "ui/widgets/warning_row.h"

struct _BnWarningPage {
    GtkBox parent;
    BnViewState *view_state;
    GPtrArray *nodes; /* which the rows borrow */
    GtkBox *list;
    GtkWidget *all_clear;
    GtkLabel *status;
    GtkButton *button;
};

G_DEFINE_FINAL_TYPE(BnWarningPage, bn_warning_page, GTK_TYPE_BOX)

static void on_built(BnWarningPage *self) {
    const BnBuildJob *latest = self->view_state->navigation->latest;
    g_autoptr(GPtrArray) before G_GNUC_UNUSED = self->nodes;
    self->nodes = latest ? bn_warning_tree_new(latest->build->warnings, latest->build->n_warnings)
                         : g_ptr_array_new();
    if (latest)
        g_ptr_array_extend_and_steal(
            self->nodes, bn_warning_tree_new(latest->build->notes, latest->build->n_notes));
    bn_warning_rows_show(self->list, self->nodes, self->view_state);
    gtk_widget_set_visible(self->all_clear, latest && self->nodes->len == 0);
}

static void describe_build(GtkLabel *label, const BnBuildJob *job) {
    const BnGroundSummary *summary = bn_ground_summary(job->build->ground);
    bn_label_printf(
        label, "Unmarked props: %d of %d.\nGame: %s. Patches: %zu.\nTiles measured: %d of %d.",
        job->build->n_unmarked_props, job->build->n_props, bn_game_name(job->game),
        summary->n_patches, summary->tiles_built, summary->tiles_built + summary->tiles_cached);
}

static void on_status_changed(BnWarningPage *self) {
    const BnNavigation *navigation = self->view_state->navigation;
    gtk_button_set_label(self->button, navigation->is_slow ? "Cancel" : "Build Again");
    if (navigation->latest)
        describe_build(self->status, navigation->latest);
    else
        bn_label_printf(self->status, navigation->running || navigation->finishing
                                          ? "Measuring the ground…"
                                          : "Nothing is measured.");
}

static void on_build_or_cancel(BnWarningPage *self) {
    BnNavigation *navigation = self->view_state->navigation;
    if (navigation->is_slow)
        bn_navigation_cancel(navigation);
    else
        bn_navigation_reload(navigation);
}

BnWarningPage *bn_warning_page_new(BnViewState *view_state) {
    BnWarningPage *self = g_object_new(BN_TYPE_WARNING_PAGE, NULL);
    self->view_state = view_state;
    bn_signal_connect(view_state->navigation, "built", on_built, self);
    bn_signal_connect(view_state->navigation, "status-changed", on_status_changed, self);
    on_built(self);
    on_status_changed(self);
    return self;
}

static void bn_warning_page_finalize(GObject *object) {
    g_ptr_array_unref(BN_WARNING_PAGE(object)->nodes);
    G_OBJECT_CLASS(bn_warning_page_parent_class)->finalize(object);
}

static void bn_warning_page_init(BnWarningPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void bn_warning_page_class_init(BnWarningPageClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = bn_warning_page_finalize;
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/pages/warning_page.ui");
    gtk_widget_class_bind_template_child(widget, BnWarningPage, list);
    gtk_widget_class_bind_template_child(widget, BnWarningPage, all_clear);
    gtk_widget_class_bind_template_child(widget, BnWarningPage, status);
    gtk_widget_class_bind_template_child(widget, BnWarningPage, button);
    gtk_widget_class_bind_template_callback(widget, on_build_or_cancel);
}
