/* Connects the widgets of window.ui to the editor and its map file, and defines the "editor"
 * actions. */
#include "host/window/window.h"

#include "host/inspector/inspector.h"
#include "host/tools/action_table.h"
#include "host/tools/edit_actions.h"
#include "host/tools/pointer.h"
#include "host/tools/toolbar.h"
#include "host/viewport/camera_controls.h"
#include "host/window/file_actions.h"
#include "host/window/menus.h"
#include "host/window/outline.h"
#include "host/window/recovery_prompt.h"
#include "host/window/shortcuts.h"
#include "host/window/theme.h"

struct _BnWindow {
    GtkWindow parent;
    BnEditor *editor;
    BnViewport *viewport;
    BnInspector *inspector;
    BnOutline *outline;
    BnToolbar *toolbar;
    GtkWidget *welcome, *contents, *sidebar, *contents_button, *save_button;
    GtkMenuButton *menu_button;
    GMenu *recent_menu, *history_menu;
    GtkBox *tool_buttons, *panels;
    GtkLabel *hint, *problem, *notice, *help;
    GtkRevealer *banner;
    GtkAdjustment *cut;
    GActionMap *actions;
    BnMapFile *file;
    BnFileActions *file_actions;
    bool is_framed; /* the camera has been set for this map */
};

G_DEFINE_FINAL_TYPE(BnWindow, bn_window, GTK_TYPE_WINDOW)

#define NO_TOOL ""

enum { COMPACT_WIDTH = 820, COMPACT_HEIGHT = 620 };

static const struct {
    const char *name, *help;
} VIEWS[] = {
    [BN_VIEW_ORBIT] = {"orbit", "Right-drag turns · Middle-drag pans · Double-click steps inside"},
    [BN_VIEW_FLY] = {"fly", "Right-drag looks · W A S D, Q, X fly · Home shows everything"},
    [BN_VIEW_TOP] = {"top", "Right-drag pans · Wheel zooms · Double-click steps inside"},
};

void bn_window_warn(BnWindow *self, const char *text) {
    gtk_label_set_text(self->problem, text);
    gtk_revealer_set_reveal_child(self->banner, TRUE);
}

const GError *bn_window_drawing_error(BnWindow *self) {
    return gtk_gl_area_get_error(GTK_GL_AREA(self->viewport));
}

void bn_window_offer_recovery(BnWindow *self) {
    if (!self->editor->is_read_only) bn_offer_recovery(GTK_WINDOW(self), self->editor, self->file);
}

static void dismiss(BnWindow *self) {
    gtk_revealer_set_reveal_child(self->banner, FALSE);
}

static void set_state(BnWindow *self, const char *action, const char *state) {
    g_simple_action_set_state(bn_action_lookup(self->actions, action), g_variant_new_string(state));
}

/* ---- Signals of the editor and the viewport ---- */

static void on_cut_moved(BnWindow *self) {
    double height = gtk_adjustment_get_value(self->cut);
    bool at_top = height >= gtk_adjustment_get_upper(self->cut);
    bn_viewport_set_cut_height(self->viewport, at_top ? INFINITY : height);
}

static void on_view_changed(BnWindow *self) {
    BnCamera camera = bn_viewport_camera(self->viewport);
    double low = floor(camera.world.low.z), high = ceil(camera.world.high.z) + 1;
    set_state(self, "view", VIEWS[camera.view].name);
    gtk_label_set_text(self->help, VIEWS[camera.view].help);
    g_signal_handlers_block_by_func(self->cut, on_cut_moved, self);
    gtk_adjustment_configure(self->cut, bn_min(bn_viewport_cut_height(self->viewport), high), low,
                             high, 8, 64, 0);
    g_signal_handlers_unblock_by_func(self->cut, on_cut_moved, self);
}

static void on_opened(BnWindow *self) {
    self->is_framed = false;
    bn_outline_clear_search(self->outline);
}

/* A map that is edited or read again keeps its camera. */
static void on_level_changed(BnWindow *self) {
    if (self->is_framed) return;
    self->is_framed = true;
    bn_viewport_set_cut_height(self->viewport, bn_level_initial_cut_height(self->editor->level));
    bn_viewport_frame_level(self->viewport);
}

static void show_title(BnWindow *self) {
    g_autofree char *name = bn_map_file_name(self->file);
    if (!name) return;
    g_autofree char *title =
        g_strconcat(bn_map_file_has_unsaved_work(self->file) ? "• " : "", name, NULL);
    gtk_window_set_title(GTK_WINDOW(self), title);
}

static void on_history_changed(BnWindow *self) {
    show_title(self);
    dismiss(self);
    gtk_widget_hide(self->welcome);
}

static void on_notice(BnWindow *self, const char *text) {
    gtk_label_set_text(self->notice, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(self->notice), text != NULL);
    show_title(self);
}

static void on_tool_changed(BnWindow *self) {
    const BnTool *tool = bn_editor_tool(self->editor);
    set_state(self, "tool", tool ? tool->id : NO_TOOL);
    bool any_shown = false;
    for (guint i = 0; i < self->editor->panels->len; i++) {
        const BnPanel *panel = &g_array_index(self->editor->panels, BnPanel, i);
        bool shown = !panel->tool || (tool && g_str_equal(panel->tool, tool->id));
        gtk_widget_set_visible(panel->widget, shown);
        any_shown |= shown;
    }
    gtk_widget_set_visible(self->sidebar, any_shown);
}

static void add_tool_button(BnWindow *self, const char *id, const char *label, const char *help) {
    GtkWidget *button = gtk_toggle_button_new_with_label(label);
    gtk_widget_set_tooltip_text(button, help);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "editor.tool");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", id);
    gtk_box_append(self->tool_buttons, button);
}

static void add_tools_and_panels(BnWindow *self) {
    add_tool_button(self, NO_TOOL, "Edit", "Select, draw and change brushes and entities");
    for (guint i = 0; i < self->editor->tools->len; i++) {
        const BnTool *tool = &g_array_index(self->editor->tools, BnTool, i);
        add_tool_button(self, tool->id, tool->label, tool->help);
    }
    for (guint i = 0; i < self->editor->panels->len; i++)
        gtk_box_append(self->panels, g_array_index(self->editor->panels, BnPanel, i).widget);
    on_tool_changed(self);
}

/* ---- Actions ---- */

static void frame_level(BnWindow *self) {
    bn_viewport_frame_level(self->viewport);
}

static void use_view(BnWindow *self, GVariant *name) {
    for (BnView view = 0; view < G_N_ELEMENTS(VIEWS); view++)
        if (g_str_equal(VIEWS[view].name, g_variant_get_string(name, NULL)))
            bn_viewport_set_view(self->viewport, view);
}

static void use_tool(BnWindow *self, GVariant *name) {
    const char *id = g_variant_get_string(name, NULL);
    bn_editor_use_tool(self->editor, g_str_equal(id, NO_TOOL) ? NULL : id, NULL);
}

static void move_cut(BnWindow *self, GVariant *steps) {
    double by = g_variant_get_int32(steps) * gtk_adjustment_get_page_increment(self->cut);
    gtk_adjustment_set_value(self->cut, gtk_adjustment_get_value(self->cut) + by);
}

static bool toggle(GSimpleAction *action) {
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(action));
    g_simple_action_set_state(action, g_variant_new_boolean(!g_variant_get_boolean(state)));
    return !g_variant_get_boolean(state);
}

static void toggle_volumes(BnWindow *self) {
    bn_viewport_show_volumes(self->viewport, toggle(bn_action_lookup(self->actions, "volumes")));
}

static void toggle_contents(BnWindow *self) {
    gtk_widget_set_visible(self->contents, toggle(bn_action_lookup(self->actions, "contents")));
}

static void focus_view(BnWindow *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
}

static void search(BnWindow *self) {
    if (!gtk_widget_get_visible(self->contents)) toggle_contents(self);
    bn_outline_search(self->outline);
}

static void add_actions(BnWindow *self) {
    static const BnActionEntry rows[] = {
        {{.name = "dismiss"}, G_CALLBACK(dismiss)},
        {{.name = "frame"}, G_CALLBACK(frame_level)},
        {{.name = "cut", .parameter_type = "i"}, G_CALLBACK(move_cut)},
        {{.name = "view", .parameter_type = "s", .state = "'orbit'"}, G_CALLBACK(use_view)},
        {{.name = "tool", .parameter_type = "s", .state = "''"}, G_CALLBACK(use_tool)},
        {{.name = "volumes", .state = "false"}, G_CALLBACK(toggle_volumes)},
        {{.name = "contents", .state = "true"}, G_CALLBACK(toggle_contents)},
        {{.name = "focus-view"}, G_CALLBACK(focus_view)},
        {{.name = "search"}, G_CALLBACK(search)},
        {{.name = "shortcuts"}, G_CALLBACK(bn_show_shortcuts)},
    };
    self->actions = bn_install_actions(GTK_WIDGET(self), "editor", rows, G_N_ELEMENTS(rows), self);
    g_autoptr(GAction) theme = bn_theme_action_new();
    g_action_map_add_action(self->actions, theme);
}

/* Escape dismisses the banner, and then propagates to its other uses. */
static gboolean on_key_pressed(BnWindow *self, guint key) {
    if (key == GDK_KEY_Escape) dismiss(self);
    return GDK_EVENT_PROPAGATE;
}

/* ---- The widget ---- */

static void attach_file(BnWindow *self) {
    self->file = bn_map_file_new(self->editor);
    self->file_actions = bn_file_actions_new(GTK_WINDOW(self), self->editor, self->file);
    bn_recent_menu_attach(self->recent_menu, self->file);
    if (!self->editor->is_read_only) bn_history_menu_attach(self->history_menu, self->editor);
    bn_signal_connect(self->file, "opened", on_opened, self);
    bn_signal_connect(self->file, "notice", on_notice, self);
    bn_signal_connect(self->editor, "history-changed", on_history_changed, self);
}

/* Only hides the controls for editing. It is BnEditor that refuses edits. */
static void make_compact(BnWindow *self) {
    gpointer for_editing[] = {self->toolbar, self->contents, self->contents_button,
                              self->save_button, self->tool_buttons};
    for (size_t i = 0; i < G_N_ELEMENTS(for_editing); i++) gtk_widget_hide(for_editing[i]);
    static const char *const actions[] = {"contents", "search", "shortcuts"};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        g_action_map_remove_action(self->actions, actions[i]);
    gtk_window_set_default_size(GTK_WINDOW(self), COMPACT_WIDTH, COMPACT_HEIGHT);
}

BnWindow *bn_window_new(BnEditor *editor) {
    BnWindow *self = g_object_new(BN_TYPE_WINDOW, NULL);
    self->editor = g_object_ref(editor);
    bn_viewport_set_editor(self->viewport, editor);
    bn_inspector_set_editor(self->inspector, editor);
    bn_outline_set_editor(self->outline, editor);
    bn_edit_actions_attach(GTK_WINDOW(self), self->viewport, editor);
    bn_toolbar_set_editor(self->toolbar, editor);
    attach_file(self);
    bn_signal_connect(editor, "problem", bn_window_warn, self);
    bn_camera_controls_attach(self->viewport, GTK_WINDOW(self));
    bn_pointer_attach(self->viewport, editor, self->hint);
    bn_signal_connect(editor, "level-changed", on_level_changed, self);
    bn_signal_connect(editor, "tool-changed", on_tool_changed, self);
    bn_signal_connect(self->viewport, "view-changed", on_view_changed, self);
    bn_signal_connect(self->cut, "value-changed", on_cut_moved, self);
    add_tools_and_panels(self);
    if (editor->is_read_only) make_compact(self);
    return self;
}

static void bn_window_dispose(GObject *object) {
    BnWindow *self = BN_WINDOW(object);
    gtk_widget_dispose_template(GTK_WIDGET(self), BN_TYPE_WINDOW);
    g_clear_object(&self->file_actions);
    g_clear_object(&self->file);
    g_clear_object(&self->editor);
    G_OBJECT_CLASS(bn_window_parent_class)->dispose(object);
}

static void bn_window_init(BnWindow *self) {
    add_actions(self);
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->viewport));
    /* After a submenu, GTK 4.8 leaves the focus in the closed menu, where no shortcut works. */
    g_signal_connect_object(gtk_menu_button_get_popover(self->menu_button), "closed",
                            G_CALLBACK(focus_view), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void load_style(void) {
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, "/brushnav/host/window/style.css");
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void bn_window_class_init(BnWindowClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = bn_window_dispose;
    load_style();
    g_type_ensure(BN_TYPE_VIEWPORT);
    g_type_ensure(BN_TYPE_INSPECTOR);
    g_type_ensure(BN_TYPE_OUTLINE);
    g_type_ensure(BN_TYPE_TOOLBAR);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/window/window.ui");
    gtk_widget_class_bind_template_child(widget, BnWindow, viewport);
    gtk_widget_class_bind_template_child(widget, BnWindow, inspector);
    gtk_widget_class_bind_template_child(widget, BnWindow, welcome);
    gtk_widget_class_bind_template_child(widget, BnWindow, sidebar);
    gtk_widget_class_bind_template_child(widget, BnWindow, tool_buttons);
    gtk_widget_class_bind_template_child(widget, BnWindow, panels);
    gtk_widget_class_bind_template_child(widget, BnWindow, hint);
    gtk_widget_class_bind_template_child(widget, BnWindow, problem);
    gtk_widget_class_bind_template_child(widget, BnWindow, help);
    gtk_widget_class_bind_template_child(widget, BnWindow, banner);
    gtk_widget_class_bind_template_child(widget, BnWindow, cut);
    gtk_widget_class_bind_template_child(widget, BnWindow, outline);
    gtk_widget_class_bind_template_child(widget, BnWindow, toolbar);
    gtk_widget_class_bind_template_child(widget, BnWindow, contents);
    gtk_widget_class_bind_template_child(widget, BnWindow, contents_button);
    gtk_widget_class_bind_template_child(widget, BnWindow, save_button);
    gtk_widget_class_bind_template_child(widget, BnWindow, notice);
    gtk_widget_class_bind_template_child(widget, BnWindow, menu_button);
    gtk_widget_class_bind_template_child(widget, BnWindow, recent_menu);
    gtk_widget_class_bind_template_child(widget, BnWindow, history_menu);
    gtk_widget_class_bind_template_callback(widget, on_key_pressed);
}
