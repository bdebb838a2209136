#include "ui/panel.h"

#include "plugin/wording.h"
#include "ui/labels.h"
#include "ui/legend.h"
#include "ui/warning_list.h"

enum { N_AGENT_KEYS = 9 };

struct _BnNavPanel {
    GtkWidget parent;
    BnNavigation *navigation;
    GtkListBox *agents;
    BnLegend *legend;
    BnReadout *readout;
    GtkButton *button;
    GtkProgressBar *progress;
    GtkLabel *status, *problem;
    BnWarningList *warnings;
};

G_DEFINE_FINAL_TYPE(BnNavPanel, bn_nav_panel, GTK_TYPE_WIDGET)

/* ---- Agents ---- */

static GtkWidget *agent_row_new(const BnAgent *agent, int index) {
    const BnProfile *body = &agent->profile;
    g_autofree char *size = g_strdup_printf("%s × %s", bn_number_text(body->width).text,
                                            bn_number_text(body->height).text);
    g_autofree char *key = index < N_AGENT_KEYS ? g_strdup_printf("%d", index + 1) : g_strdup("");
    g_autofree char *abilities =
        g_strdup_printf("Steps up %s, climbs slopes of %s°%s%s", bn_number_text(body->step).text,
                        bn_number_text(body->max_slope).text,
                        body->crouch_height > 0 ? ", crouches" : "", body->swim ? ", swims" : "");
    GtkBox *row =
        g_object_new(GTK_TYPE_BOX, "spacing", 10, "margin-start", 6, "margin-end", 6, "margin-top",
                     3, "margin-bottom", 3, "tooltip-text", abilities, NULL);
    GtkWidget *name = bn_label_new(agent->name, NULL);
    gtk_widget_set_hexpand(name, TRUE);
    gtk_box_append(row, bn_label_new(key, "dim-label"));
    gtk_box_append(row, name);
    gtk_box_append(row, bn_label_new(size, "dim-label"));
    return GTK_WIDGET(row);
}

static void on_agent_selected(BnNavPanel *self, GtkListBoxRow *row) {
    if (row) bn_navigation_choose_agent(self->navigation, gtk_list_box_row_get_index(row));
}

static void list_agents(BnNavPanel *self) {
    g_signal_handlers_block_by_func(self->agents, on_agent_selected, self);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->agents, 0));)
        gtk_list_box_remove(self->agents, GTK_WIDGET(row));
    const BnBuildJob *latest = self->navigation->latest;
    for (int i = 0; latest && i < latest->agents->count; i++)
        gtk_list_box_append(self->agents, agent_row_new(&latest->agents->at[i], i));
    g_signal_handlers_unblock_by_func(self->agents, on_agent_selected, self);
}

static void on_fill_changed(BnNavPanel *self) {
    const BnNavigation *navigation = self->navigation;
    bn_legend_show(self->legend, &navigation->fill);
    if (!navigation->agent) return;
    int index = (int)(navigation->agent - navigation->latest->agents->at);
    gtk_list_box_select_row(self->agents, gtk_list_box_get_row_at_index(self->agents, index));
}

static void choose_agent(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *index) {
    bn_navigation_choose_agent(BN_NAV_PANEL(widget)->navigation, g_variant_get_int32(index));
}

static void add_agent_keys(BnNavPanel *self) {
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    gtk_shortcut_controller_set_scope(keys, GTK_SHORTCUT_SCOPE_MANAGED);
    for (int i = 0; i < N_AGENT_KEYS; i++)
        gtk_shortcut_controller_add_shortcut(
            keys, gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(GDK_KEY_1 + i, 0),
                                                  gtk_named_action_new("panel.agent"), "i", i));
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(keys));
}

/* ---- The build ---- */

static void describe_build(GtkLabel *label, const BnBuildJob *job) {
    const BnBuild *build = job->build;
    bn_label_printf(label, "Game: %s. Patches: %zu.\nUnmarked props: %d of %d.",
                    bn_game_name(job->game), bn_ground_summary(build->ground)->n_patches,
                    build->n_unmarked_props, build->n_props);
}

static void on_status_changed(BnNavPanel *self) {
    const BnNavigation *navigation = self->navigation;
    BnBuildJob *running = navigation->running;
    gtk_button_set_label(self->button, running ? "Cancel" : "Build Again");
    gtk_widget_set_visible(GTK_WIDGET(self->progress), running != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->problem), navigation->problem != NULL);
    if (navigation->problem) gtk_label_set_text(self->problem, navigation->problem);
    if (running) {
        double done = g_atomic_int_get(&running->thousandths_done) / 1000.0;
        gtk_progress_bar_set_fraction(self->progress, done);
        bn_label_printf(self->status, "Measuring the ground…");
    } else if (navigation->latest) {
        describe_build(self->status, navigation->latest);
    } else {
        bn_label_printf(self->status, "Nothing is measured.");
    }
}

static void build_or_cancel(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                            GVariant *argument G_GNUC_UNUSED) {
    BnNavigation *navigation = BN_NAV_PANEL(widget)->navigation;
    if (navigation->running)
        bn_navigation_cancel(navigation);
    else
        bn_navigation_build(navigation);
}

/* ---- The widget ---- */

BnNavPanel *bn_nav_panel_new(BnNavigation *navigation) {
    BnNavPanel *self = g_object_new(BN_TYPE_NAV_PANEL, NULL);
    self->navigation = g_object_ref(navigation);
    bn_navigation_follow(navigation, "built", G_CALLBACK(list_agents), self);
    bn_navigation_follow(navigation, "fill-changed", G_CALLBACK(on_fill_changed), self);
    bn_navigation_follow(navigation, "status-changed", G_CALLBACK(on_status_changed), self);
    bn_warning_list_follow(self->warnings, navigation);
    g_signal_connect_swapped(self->agents, "row-selected", G_CALLBACK(on_agent_selected), self);
    on_status_changed(self);
    return self;
}

BnReadout *bn_nav_panel_readout(BnNavPanel *self) {
    return self->readout;
}

static void bn_nav_panel_dispose(GObject *object) {
    gtk_widget_dispose_template(GTK_WIDGET(object), BN_TYPE_NAV_PANEL);
    g_clear_object(&BN_NAV_PANEL(object)->navigation);
    G_OBJECT_CLASS(bn_nav_panel_parent_class)->dispose(object);
}

static void bn_nav_panel_init(BnNavPanel *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    add_agent_keys(self);
}

static void bn_nav_panel_class_init(BnNavPanelClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = bn_nav_panel_dispose;
    g_type_ensure(BN_TYPE_LEGEND);
    g_type_ensure(BN_TYPE_READOUT);
    g_type_ensure(BN_TYPE_WARNING_LIST);
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_install_action(widget, "panel.agent", "i", choose_agent);
    gtk_widget_class_install_action(widget, "panel.build-or-cancel", NULL, build_or_cancel);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/panel.ui");
    gtk_widget_class_bind_template_child_full(widget, "content", FALSE, 0);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, agents);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, legend);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, readout);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, button);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, progress);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, status);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, problem);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, warnings);
}
