/* Assembles the pages into the panel, shows the build's progress and problems, and binds the tool's
 * keys. The layout is in panel.ui. */
#include "ui/panel.h"

#include "ui/model/play_query.h"
#include "ui/pages/change_page.h"
#include "ui/pages/export_page.h"
#include "ui/pages/fill_page.h"
#include "ui/pages/finding_page.h"
#include "ui/pages/play_page.h"
#include "ui/pages/profile_page.h"
#include "ui/pages/promise_page.h"
#include "ui/pages/route_page.h"
#include "ui/pages/sector_page.h"
#include "ui/pages/warning_page.h"
#include "ui/widgets/agent_list.h"
#include "ui/widgets/common.h"
#include "ui/widgets/variant_choice.h"

struct _BnNavPanel {
    GtkBox parent;
    BnViewState *view_state;
    BnFillOverlay *fill;
    BnRouteTest *test;
    GtkSwitch *shows_fill;
    GtkBox *agents;
    GtkProgressBar *progress;
    GtkLabel *problem, *notice;
    GtkWidget *tabs, *switch_on;
    GtkStack *pages;
    BnFillPage *fill_page;
    GtkStackPage *warning_page, *finding_page;
};

G_DEFINE_FINAL_TYPE(BnNavPanel, bn_nav_panel, GTK_TYPE_BOX)

static const char *notice_of(const BnNavigation *navigation) {
    if (navigation->is_off) return "Navigation is off in the settings, so nothing is measured.";
    const BnBuild *build = navigation->measured ? navigation->measured->build : NULL;
    if (build && build->is_capped)
        return "Only the tiles nearest the camera are measured (max_tiles). Routes and reach see "
               "only those, and leaks and promises are not checked.";
    return build && build->is_unfinished ? "Only the ground near the camera is measured so far."
                                         : NULL;
}

static void on_switch_on(BnNavPanel *self) {
    bn_navigation_switch_on(self->view_state->navigation);
}

/* The progress bar is made transparent rather than hidden, so that the widgets under it do not
 * jump. */
static void on_status_changed(BnNavPanel *self) {
    const BnNavigation *navigation = self->view_state->navigation;
    gtk_widget_set_opacity(GTK_WIDGET(self->progress), navigation->is_slow);
    bn_label_show(self->problem,
                  navigation->problem ? navigation->problem : self->view_state->problem);
    bn_label_show(self->notice, notice_of(navigation));
    gtk_widget_set_visible(self->switch_on, navigation->is_off);
    if (navigation->running && navigation->is_slow)
        gtk_progress_bar_set_fraction(
            self->progress, g_atomic_int_get(&navigation->running->progress_permille) / 1000.0);
}

static void count_warnings(BnNavPanel *self) {
    const BnBuildJob *latest = self->view_state->navigation->latest;
    int count = 0;
    for (int i = 0; latest && i < latest->build->n_warnings; i++)
        count += latest->build->warnings[i].count;
    g_autofree char *title = g_strdup_printf(count ? "Warnings (%d)" : "Warnings", count);
    gtk_stack_page_set_title(self->warning_page, title);
}

static void count_findings(BnNavPanel *self, BnBackgroundQuery *play) {
    const BnPlayQuery *answer = bn_background_query_answer(play);
    int count = answer && answer->verdict ? bn_count_warnings(&answer->verdict->findings) : 0;
    g_autofree char *title = g_strdup_printf(count ? "Findings (%d)" : "Findings", count);
    gtk_stack_page_set_title(self->finding_page, title);
}

static void on_fill_switched(BnNavPanel *self) {
    bn_view_state_show_fill(self->view_state, gtk_switch_get_active(self->shows_fill));
}

/* ---- Keys ---- */

static void choose_agent(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *index) {
    bn_view_state_choose_agent(BN_NAV_PANEL(widget)->view_state, g_variant_get_int32(index));
}

/* A step of 0 shows all storeys. From "all", a step up goes to the lowest and a step down to the
 * highest. */
static void step_storey(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *argument) {
    BnViewState *view_state = BN_NAV_PANEL(widget)->view_state;
    int step = g_variant_get_int32(argument), count = (int)view_state->storeys->len;
    int from = view_state->storey == BN_ALL_STOREYS && step < 0 ? count : view_state->storey;
    bn_view_state_choose_storey(view_state, step ? MAX(from + step, 0) : BN_ALL_STOREYS);
}

/* Switches to the Route page and clears the route test. */
static void start_route(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                        GVariant *argument G_GNUC_UNUSED) {
    BnNavPanel *self = BN_NAV_PANEL(widget);
    gtk_stack_set_visible_child_name(self->pages, "Route");
    bn_route_test_clear(self->test);
}

static void add_key(GtkShortcutController *keys, GdkModifierType modifiers, guint key,
                    const char *action, int argument) {
    gtk_shortcut_controller_add_shortcut(
        keys, gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(key, modifiers),
                                              gtk_named_action_new(action), "i", argument));
}

static void add_keys(BnNavPanel *self) {
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    gtk_shortcut_controller_set_scope(keys, GTK_SHORTCUT_SCOPE_MANAGED);
    for (int i = 0; i < BN_N_AGENT_KEYS; i++) add_key(keys, 0, GDK_KEY_1 + i, "panel.agent", i);
    add_key(keys, GDK_SHIFT_MASK, GDK_KEY_Page_Down, "panel.step-storey", -1);
    add_key(keys, GDK_SHIFT_MASK, GDK_KEY_Page_Up, "panel.step-storey", 1);
    add_key(keys, 0, GDK_KEY_0, "panel.step-storey", 0);
    gtk_shortcut_controller_add_shortcut(
        keys, gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_n, 0),
                               gtk_named_action_new("panel.start-route")));
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(keys));
}

/* ---- The widget ---- */

static GtkStackPage *add_page(BnNavPanel *self, gpointer page, const char *title) {
    return gtk_stack_add_titled(self->pages, page, title, title);
}

static void add_play_pages(BnNavPanel *self) {
    g_autoptr(BnBackgroundQuery) play = bn_play_query_new(self->view_state);
    add_page(self, bn_play_page_new(self->view_state, play), "Play");
    self->finding_page = add_page(self, bn_finding_page_new(self->view_state, play), "Findings");
    bn_signal_connect(play, "answered", count_findings, self);
}

/* The pages that the compact, read-only window leaves out. */
static void add_full_pages(BnNavPanel *self) {
    BnViewState *view_state = self->view_state;
    add_page(self, bn_change_page_new(view_state), "Changes");
    add_page(self, bn_profile_page_new(view_state), "Profile");
    add_page(self, bn_promise_page_new(self->test), "Promises");
    add_page(self, bn_sector_page_new(view_state), "Sectors");
    add_page(self, bn_export_page_new(view_state), "Export");
}

/* One row would be too wide for the panel. */
static void lay_tabs_in_rows(GtkWidget *tabs) {
    enum { N_COLUMNS = 3 };
    GtkLayoutManager *grid = gtk_grid_layout_new();
    gtk_widget_set_layout_manager(tabs, grid);
    GtkWidget *tab = gtk_widget_get_first_child(tabs);
    for (int i = 0; tab; i++, tab = gtk_widget_get_next_sibling(tab))
        g_object_set(gtk_layout_manager_get_layout_child(grid, tab), "row", i / N_COLUMNS, "column",
                     i % N_COLUMNS, NULL);
}

BnNavPanel *bn_nav_panel_new(BnFillOverlay *fill, BnRouteTest *test) {
    BnViewState *view_state = test->view_state;
    BnNavPanel *self = g_object_new(BN_TYPE_NAV_PANEL, NULL);
    self->view_state = g_object_ref(view_state);
    self->fill = g_object_ref(fill);
    self->test = g_object_ref(test);
    self->fill_page = bn_fill_page_new(fill);
    gtk_box_append(self->agents, bn_agent_list_new(view_state));
    gtk_box_append(self->agents, bn_variant_choice_new(view_state->navigation));
    add_page(self, self->fill_page, "Fill");
    add_page(self, bn_route_page_new(test), "Route");
    add_play_pages(self);
    self->warning_page = add_page(self, bn_warning_page_new(view_state), "Warnings");
    if (!bn_host_is_read_only(&view_state->navigation->editor)) add_full_pages(self);
    lay_tabs_in_rows(self->tabs);
    gtk_switch_set_active(self->shows_fill, view_state->shows_fill);
    bn_signal_connect(view_state->navigation, "built", count_warnings, self);
    bn_signal_connect(view_state->navigation, "status-changed", on_status_changed, self);
    on_status_changed(self);
    return self;
}

BnReadout *bn_nav_panel_readout(BnNavPanel *self) {
    return bn_fill_page_readout(self->fill_page);
}

bool bn_nav_panel_picks_time_origin(BnNavPanel *self) {
    return self->view_state->bands_by == BN_BANDS_BY_TIME &&
           gtk_widget_get_mapped(GTK_WIDGET(self->fill_page));
}

static void bn_nav_panel_finalize(GObject *object) {
    g_object_unref(BN_NAV_PANEL(object)->test);
    g_object_unref(BN_NAV_PANEL(object)->fill);
    g_object_unref(BN_NAV_PANEL(object)->view_state);
    G_OBJECT_CLASS(bn_nav_panel_parent_class)->finalize(object);
}

static void bn_nav_panel_init(BnNavPanel *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    add_keys(self);
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, "/brushnav/ui/style.css");
    gtk_style_context_add_provider_for_display(gtk_widget_get_display(GTK_WIDGET(self)),
                                               GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void bn_nav_panel_class_init(BnNavPanelClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = bn_nav_panel_finalize;
    gtk_widget_class_set_css_name(widget, "navpanel");
    gtk_widget_class_install_action(widget, "panel.agent", "i", choose_agent);
    gtk_widget_class_install_action(widget, "panel.step-storey", "i", step_storey);
    gtk_widget_class_install_action(widget, "panel.start-route", NULL, start_route);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/panel.ui");
    gtk_widget_class_bind_template_child(widget, BnNavPanel, shows_fill);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, agents);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, progress);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, problem);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, notice);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, switch_on);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, tabs);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, pages);
    gtk_widget_class_bind_template_callback(widget, on_fill_switched);
    gtk_widget_class_bind_template_callback(widget, on_switch_on);
}
