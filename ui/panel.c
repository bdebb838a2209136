/* Assembles the pages into the panel, shows the build's progress and faults, and binds the tool's
 * keys. The layout is in panel.ui. */
#include "ui/panel.h"

#include <adwaita.h>

#include "ui/pages/change_page.h"
#include "ui/pages/export_page.h"
#include "ui/pages/fill_page.h"
#include "ui/pages/play_page.h"
#include "ui/pages/problem_page.h"
#include "ui/pages/profile_page.h"
#include "ui/pages/route_page.h"
#include "ui/pages/sector_page.h"
#include "ui/widgets/agent_choice.h"
#include "ui/widgets/problem_count.h"
#include "ui/widgets/save_notice.h"
#include "ui/widgets/start_prompt.h"
#include "ui/widgets/variant_choice.h"

struct _BnNavPanel {
    GtkBox parent;
    BnPanelModels models;
    GtkBox *top, *agent_row;
    GtkProgressBar *progress;
    GtkLabel *problem, *notice;
    GtkWidget *switch_on, *edit_agent, *more;
    AdwViewStack *pages;
    AdwViewStackPage *problem_page;
    const char *last_tab; /* the name of the page to which Back leads */
    BnFillPage *fill_page;
    BnReportPage *change_page;
};

G_DEFINE_FINAL_TYPE(BnNavPanel, bn_nav_panel, GTK_TYPE_BOX)

static const char *notice_of(const BnNavigation *navigation) {
    if (navigation->is_off) return "Navigation is off in the settings, so nothing is measured.";
    const BnBuild *build = navigation->measured ? navigation->measured->build : NULL;
    if (build && build->is_capped)
        return "Only the tiles nearest the camera are measured, as the settings ask. Routes see "
               "only those, and leaks and promises are not checked.";
    return build && build->is_unfinished ? "Only the ground near the camera is measured so far."
                                         : NULL;
}

static void on_switch_on(BnNavPanel *self) {
    bn_navigation_switch_on(self->models.view_state->navigation);
}

/* The progress bar is made transparent rather than hidden, so that the widgets under it do not
 * jump. */
static void on_status_changed(BnNavPanel *self) {
    const BnNavigation *navigation = self->models.view_state->navigation;
    gtk_widget_set_opacity(GTK_WIDGET(self->progress), navigation->is_slow);
    bn_label_show(self->problem,
                  navigation->problem ? navigation->problem : self->models.view_state->problem);
    bn_label_show(self->notice, notice_of(navigation));
    gtk_widget_set_visible(self->switch_on, navigation->is_off);
    if (navigation->running && navigation->is_slow)
        gtk_progress_bar_set_fraction(
            self->progress, g_atomic_int_get(&navigation->running->progress_permille) / 1000.0);
}

static void count_problems(BnNavPanel *self) {
    adw_view_stack_page_set_badge_number(self->problem_page, self->models.problems->n_warnings);
}

/* ---- Keys ---- */

static void choose_agent(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *index) {
    bn_view_state_choose_agent(BN_NAV_PANEL(widget)->models.view_state, g_variant_get_int32(index));
}

/* A step of 0 shows all storeys. From "all", a step up goes to the lowest and a step down to the
 * highest. */
static void step_storey(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *argument) {
    BnViewState *view_state = BN_NAV_PANEL(widget)->models.view_state;
    int step = g_variant_get_int32(argument), count = (int)view_state->storeys->len;
    int from = view_state->storey == BN_ALL_STOREYS && step < 0 ? count : view_state->storey;
    bn_view_state_choose_storey(view_state, step ? MAX(from + step, 0) : BN_ALL_STOREYS);
}

/* Switches to the Route page and clears the route test. */
static void start_route(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                        GVariant *argument G_GNUC_UNUSED) {
    BnNavPanel *self = BN_NAV_PANEL(widget);
    adw_view_stack_set_visible_child_name(self->pages, "route");
    bn_route_test_clear(self->models.test);
}

static void add_key(GtkShortcutController *keys, GdkModifierType modifiers, guint key,
                    const char *action, int argument) {
    gtk_shortcut_controller_add_shortcut(
        keys, gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(key, modifiers),
                                              gtk_named_action_new(action), "i", argument));
}

/* A list or a scrolled window would take Home, with which the editor shows the whole level. */
static gboolean pass_on_home(GtkEventControllerKey *keys, guint key, guint code G_GNUC_UNUSED,
                             GdkModifierType modifiers, GtkWidget *panel) {
    GtkRoot *window = gtk_widget_get_root(panel);
    GtkWidget *focus = gtk_root_get_focus(window);
    return key == GDK_KEY_Home && !(modifiers & gtk_accelerator_get_default_mod_mask()) && focus &&
           !GTK_IS_EDITABLE(focus) && gtk_widget_get_native(focus) == GTK_NATIVE(window) &&
           gtk_event_controller_key_forward(keys, GTK_WIDGET(window));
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
    GtkEventController *home = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(home, GTK_PHASE_CAPTURE);
    g_signal_connect(home, "key-pressed", G_CALLBACK(pass_on_home), self);
    gtk_widget_add_controller(GTK_WIDGET(self), home);
}

/* ---- Pages ---- */

static void show_page(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *name) {
    adw_view_stack_set_visible_child_name(BN_NAV_PANEL(widget)->pages,
                                          g_variant_get_string(name, NULL));
}

static void on_page_turned(BnNavPanel *self) {
    GtkWidget *shown = adw_view_stack_get_visible_child(self->pages);
    AdwViewStackPage *page = shown ? adw_view_stack_get_page(self->pages, shown) : NULL;
    if (page && adw_view_stack_page_get_title(page))
        self->last_tab = adw_view_stack_page_get_name(page);
}

static void go_back(BnNavPanel *self) {
    adw_view_stack_set_visible_child_name(self->pages, self->last_tab);
}

/* `heading` may be NULL. */
static AdwViewStackPage *add_page(BnNavPanel *self, const char *name, GtkWidget *heading,
                                  gpointer content) {
    GtkBox *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(box), "page");
    if (heading) gtk_box_append(box, heading);
    gtk_box_append(box, content);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "child", box, NULL);
    gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(gtk_widget_get_parent(GTK_WIDGET(box))), TRUE);
    return adw_view_stack_add_named(self->pages, scroller, name);
}

static AdwViewStackPage *give_tab(AdwViewStackPage *page, const char *title, const char *icon) {
    g_object_set(page, "title", title, "icon-name", icon, NULL);
    return page;
}

/* For a page that has no tab. */
static GtkWidget *heading_new(BnNavPanel *self, const char *title) {
    GtkWidget *back = g_object_new(GTK_TYPE_BUTTON, "icon-name", "go-previous-symbolic",
                                   "has-frame", FALSE, "tooltip-text", "Back", NULL);
    bn_widget_set_accessible_name(back, "Back");
    bn_signal_connect(back, "clicked", go_back, self);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 4, NULL);
    gtk_box_append(box, back);
    gtk_box_append(box, bn_label_new(title, "heading"));
    return GTK_WIDGET(box);
}

static void on_fill_switched(BnViewState *view_state, GParamSpec *property G_GNUC_UNUSED,
                             GtkSwitch *toggle) {
    bn_view_state_show_fill(view_state, gtk_switch_get_active(toggle));
}

static GtkWidget *fill_switch_new(BnViewState *view_state) {
    GtkWidget *label = bn_label_new("Colour the ground", NULL);
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "active", view_state->shows_fill, NULL);
    g_object_set(label, "hexpand", TRUE, "mnemonic-widget", toggle, NULL);
    bn_widget_set_accessible_name(toggle, "Colour the ground");
    bn_signal_connect(toggle, "notify::active", on_fill_switched, view_state);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "tooltip-text",
                               "The colours stay while other tools are on", NULL);
    gtk_box_append(box, label);
    gtk_box_append(box, toggle);
    return GTK_WIDGET(box);
}

static void add_tabs(BnNavPanel *self) {
    const BnPanelModels *models = &self->models;
    self->fill_page = bn_fill_page_new(models->fill);
    self->change_page = bn_change_page_new(models->changes);
    give_tab(add_page(self, "ground", fill_switch_new(models->view_state), self->fill_page),
             "Ground", "view-grid-symbolic");
    give_tab(add_page(self, "route", NULL, bn_route_page_new(models->crowd)), "Route",
             "mark-location-symbolic");
    give_tab(
        add_page(self, "play", NULL, bn_play_page_new(models->view_state, models->problems->play)),
        "Play", "media-playback-start-symbolic");
    self->problem_page = give_tab(
        add_page(self, "problems", NULL, bn_problem_page_new(models->problems, models->test)),
        "Problems", "dialog-warning-symbolic");
    give_tab(add_page(self, "changes", NULL, self->change_page), "Changes",
             "document-open-recent-symbolic");
    self->last_tab = "ground";
}

/* These write files, which the read-only window does not. */
static void add_other_pages(BnNavPanel *self) {
    BnViewState *view_state = self->models.view_state;
    bool is_read_only = bn_host_is_read_only(&view_state->navigation->editor);
    gtk_widget_set_visible(self->edit_agent, !is_read_only);
    gtk_widget_set_visible(self->more, !is_read_only);
    if (is_read_only) return;
    add_page(self, "agent", heading_new(self, "The agent’s profile"),
             bn_profile_page_new(view_state));
    add_page(self, "export", heading_new(self, "Export the navigation mesh"),
             bn_export_page_new(view_state));
    add_page(self, "sectors", heading_new(self, "Sectors"), bn_sector_page_new(view_state));
}

/* ---- Elsewhere in the window ---- */

static const BnHostConnection *editor_of(const BnNavPanel *self) {
    return &self->models.view_state->navigation->editor;
}

static void bring_up(BnNavPanel *self, const char *page) {
    const BnHostConnection *editor = editor_of(self);
    if (BN_HAS_MEMBER(BnToolTable, editor->tools, use_tool))
        editor->tools->use_tool(editor->host, BN_NAV_TOOL_ID);
    adw_view_stack_set_visible_child_name(self->pages, page);
}

static void show_problems(BnNavPanel *self) {
    bring_up(self, "problems");
}

static void go_to_change(BnNavPanel *self) {
    const BnChanges *changes = self->models.changes;
    const BnChangeQuery *answer = bn_background_query_answer(changes->background_query);
    bring_up(self, "changes");
    if (answer && answer->save == changes->save)
        bn_location_list_choose_first(bn_report_page_list(self->change_page));
}

static void show_export(void *window G_GNUC_UNUSED, void *self) {
    bring_up(self, "export");
}

static void add_widget(BnNavPanel *self, const char *tool, gpointer widget, BnPanelPlace place) {
    g_autoptr(GtkWidget) held = g_object_ref_sink(widget);
    editor_of(self)->tools->add_panel(editor_of(self)->host,
                                      &(BnPanel){sizeof(BnPanel), tool, held, place});
}

void bn_nav_panel_add_to_editor(BnNavPanel *self) {
    const BnHostConnection *editor = editor_of(self);
    add_widget(self, BN_NAV_TOOL_ID, self, BN_PANEL_BESIDE_VIEW);
    BnSaveNotice *notice = bn_save_notice_new(self->models.changes);
    bn_signal_connect(notice, "clicked", go_to_change, self);
    if (!BN_HAS_MEMBER(BnToolTable, editor->tools, add_menu_command)) { /* nor has it places */
        gtk_box_append(self->top, GTK_WIDGET(notice));
        return;
    }
    GtkWidget *count = bn_problem_count_new(self->models.problems);
    bn_signal_connect(count, "clicked", show_problems, self);
    add_widget(self, NULL, count, BN_PANEL_IN_HEADER);
    add_widget(self, NULL, notice, BN_PANEL_VIEW_TOP);
    BnMenuCommand export = {sizeof export, "Export Navigation Mesh…", show_export, self};
    if (!bn_host_is_read_only(editor)) editor->tools->add_menu_command(editor->host, &export);
}

/* ---- The widget ---- */

BnNavPanel *bn_nav_panel_new(const BnPanelModels *models) {
    BnViewState *view_state = models->view_state;
    BnNavPanel *self = g_object_new(BN_TYPE_NAV_PANEL, NULL);
    self->models = (BnPanelModels){g_object_ref(view_state),      g_object_ref(models->fill),
                                   g_object_ref(models->test),    g_object_ref(models->problems),
                                   g_object_ref(models->changes), g_object_ref(models->start),
                                   g_object_ref(models->crowd)};
    gtk_box_prepend(self->agent_row, bn_agent_choice_new(view_state));
    gtk_box_insert_child_after(self->top, bn_variant_choice_new(view_state->navigation),
                               GTK_WIDGET(self->agent_row));
    gtk_box_append(self->top, bn_start_prompt_new(models->start));
    add_tabs(self);
    add_other_pages(self);
    bn_signal_connect(models->problems, "changed", count_problems, self);
    bn_signal_connect(view_state->navigation, "status-changed", on_status_changed, self);
    on_status_changed(self);
    return self;
}

BnReadout *bn_nav_panel_readout(BnNavPanel *self) {
    return bn_fill_page_readout(self->fill_page);
}

bool bn_nav_panel_picks_time_origin(BnNavPanel *self) {
    return self->models.view_state->bands_by == BN_BANDS_BY_TIME &&
           gtk_widget_get_mapped(GTK_WIDGET(self->fill_page));
}

static void bn_nav_panel_finalize(GObject *object) {
    const BnPanelModels *models = &BN_NAV_PANEL(object)->models;
    g_object_unref(models->crowd);
    g_object_unref(models->start);
    g_object_unref(models->changes);
    g_object_unref(models->problems);
    g_object_unref(models->test);
    g_object_unref(models->fill);
    g_object_unref(models->view_state);
    G_OBJECT_CLASS(bn_nav_panel_parent_class)->finalize(object);
}

static void bn_nav_panel_init(BnNavPanel *self) {
    adw_init(); /* an editor that uses plain GTK has not */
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
    gtk_widget_class_install_action(widget, "panel.show", "s", show_page);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/panel.ui");
    gtk_widget_class_bind_template_child(widget, BnNavPanel, top);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, agent_row);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, edit_agent);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, more);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, progress);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, problem);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, notice);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, switch_on);
    gtk_widget_class_bind_template_child(widget, BnNavPanel, pages);
    gtk_widget_class_bind_template_callback(widget, on_page_turned);
    gtk_widget_class_bind_template_callback(widget, on_switch_on);
}
