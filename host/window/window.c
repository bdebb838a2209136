/* Connects the widgets of window.ui to the editor and its map file, and defines the "editor"
 * actions. */
#include "host/window/window.h"

#include "host/dialogs/file_actions.h"
#include "host/dialogs/help.h"
#include "host/dialogs/recovery_prompt.h"
#include "host/dialogs/shortcuts.h"
#include "host/inspector/inspector.h"
#include "host/tools/action_table.h"
#include "host/tools/edit_actions.h"
#include "host/tools/edit_menu.h"
#include "host/tools/keys.h"
#include "host/tools/toolbar.h"
#include "host/window/addon_widgets.h"
#include "host/window/game_choice.h"
#include "host/window/menus.h"
#include "host/window/outline.h"
#include "host/window/preferences.h"
#include "host/window/start_page.h"
#include "host/window/toasts.h"
#include "host/window/view_area.h"

struct _BnWindow {
    AdwApplicationWindow parent;
    BnEditor *editor;
    BnStartPage *start_page;
    BnViewArea *view_area;
    BnInspector *inspector;
    BnOutline *outline;
    BnToolbar *toolbar;
    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    GtkStack *pages;
    GtkWidget *side_bar, *panel_pane, *inspector_pane, *editing_buttons;
    GtkMenuButton *menu_button;
    GtkBox *map_buttons, *tool_buttons, *header_panels, *panels;
    GtkLabel *notice;
    GActionMap *actions;
    BnMapFile *file;
    BnFileActions *file_actions;
    unsigned map_generation; /* of the map whose game the title names */
};

G_DEFINE_FINAL_TYPE(BnWindow, bn_window, ADW_TYPE_APPLICATION_WINDOW)

enum { COMPACT_WIDTH = 820, COMPACT_HEIGHT = 620, COMPACT_SIDE_BAR_WIDTH = 300 };

static BnViewport *viewport_of(BnWindow *self) {
    return bn_view_area_viewport(self->view_area);
}

const GError *bn_window_drawing_error(BnWindow *self) {
    return gtk_gl_area_get_error(GTK_GL_AREA(viewport_of(self)));
}

void bn_window_offer_recovery(BnWindow *self) {
    if (!self->editor->is_read_only) bn_offer_recovery(GTK_WINDOW(self), self->editor, self->file);
}

void bn_window_keep_unsaved_work(BnWindow *self) {
    gtk_window_set_focus(GTK_WINDOW(self), NULL); /* applies what is being typed */
    bn_map_file_flush_recovery(self->file);
}

static void focus_view(BnWindow *self) {
    if (self->editor->map) gtk_widget_grab_focus(GTK_WIDGET(viewport_of(self)));
}

/* ---- Following the editor ---- */

static void on_opened(BnWindow *self) {
    bn_view_area_forget_camera(self->view_area);
    bn_outline_clear_search(self->outline);
}

static void show_title(BnWindow *self) {
    g_autofree char *name = bn_map_file_name(self->file);
    if (!name) return;
    g_autofree char *title =
        g_strconcat(bn_map_file_has_unsaved_work(self->file) ? "• " : "", name, NULL);
    gtk_window_set_title(GTK_WINDOW(self), title);
}

static void show_game(BnWindow *self) {
    if (self->map_generation == self->editor->map_generation) return;
    self->map_generation = self->editor->map_generation;
    g_autofree char *game = bn_game_title(bn_game_name(self->editor->game));
    adw_window_title_set_subtitle(self->title, game);
}

static void on_history_changed(BnWindow *self) {
    show_title(self);
    show_game(self);
    if (g_str_equal(gtk_stack_get_visible_child_name(self->pages), "map")) return;
    gtk_stack_set_visible_child_name(self->pages, "map");
    gtk_widget_set_visible(self->editing_buttons, !self->editor->is_read_only);
    gtk_widget_show(GTK_WIDGET(self->map_buttons));
    focus_view(self);
}

static void on_notice(BnWindow *self, const char *text) {
    gtk_label_set_text(self->notice, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(self->notice), text != NULL);
    show_title(self);
}

/* Under a panel, the inspector takes room only while it has something to show. The side bar keeps
 * its width, so that a click never moves the view. */
static void share_side_bar(BnWindow *self) {
    bool has_panel = gtk_widget_get_visible(self->panel_pane);
    bool inspects = !self->editor->is_read_only && (!has_panel || self->editor->selection->len);
    gtk_widget_set_visible(self->inspector_pane, inspects);
    gtk_widget_set_visible(self->side_bar, has_panel || inspects);
}

/* ---- Actions ---- */

static void show_outline(BnWindow *self, bool shown) {
    g_simple_action_set_state(bn_action_lookup(self->actions, "outline"),
                              g_variant_new_boolean(shown));
    gtk_widget_set_visible(GTK_WIDGET(self->outline), shown);
}

static void toggle_outline(BnWindow *self) {
    bool shown = !gtk_widget_get_visible(GTK_WIDGET(self->outline));
    show_outline(self, shown);
    bn_preference_set("outline", shown ? "shown" : "hidden");
    if (!shown) focus_view(self);
}

static void search(BnWindow *self) {
    if (!self->editor->map) return;
    show_outline(self, true);
    bn_outline_search(self->outline);
}

static void show_help(BnWindow *self) {
    bn_show_help(GTK_WINDOW(self), self->editor);
}

static void add_actions(BnWindow *self) {
    enum { N_READING = 3 }; /* a read-only editor has only this many of the first rows */
    static const BnActionEntry rows[] = {
        {{.name = "focus-view"}, G_CALLBACK(focus_view)},
        {{.name = "help"}, G_CALLBACK(show_help)},
        {{.name = "about"}, G_CALLBACK(bn_show_about)},
        {{.name = "shortcuts"}, G_CALLBACK(bn_show_shortcuts)},
        {{.name = "outline", .state = "false"}, G_CALLBACK(toggle_outline)},
        {{.name = "search"}, G_CALLBACK(search)},
    };
    static const BnKeyBinding keys[] = {
        {"<Control>n", "file.new(true)"},
        {"<Control><Shift>n", "file.new(false)"},
        {"<Control>o", "file.open"},
        {"<Control>s", "file.save"},
        {"<Control><Shift>s", "file.save-as"},
        {"F5", "file.reload"},
        {"<Control>f", "editor.search"},
        {"F9", "editor.outline"},
        {"<Control>question", "editor.shortcuts"},
        {"F1", "editor.help"},
        {"<Control>q", "window.close"},
    };
    size_t count = self->editor->is_read_only ? N_READING : G_N_ELEMENTS(rows);
    self->actions = bn_install_actions(GTK_WIDGET(self), "editor", rows, count, self);
    g_autoptr(GAction) theme = bn_theme_action_new();
    g_action_map_add_action(self->actions, theme);
    bn_bind_keys(GTK_WIDGET(self), keys, G_N_ELEMENTS(keys));
}

/* Escape dismisses the toasts, and then propagates to its other uses. */
static gboolean on_key_pressed(BnWindow *self, guint key) {
    if (key == GDK_KEY_Escape) bn_toasts_dismiss(self->toasts);
    return GDK_EVENT_PROPAGATE;
}

/* ---- The widget ---- */

static void attach_file(BnWindow *self) {
    self->file = bn_map_file_new(self->editor);
    self->file_actions = bn_file_actions_new(GTK_WINDOW(self), self->editor, self->file);
    bn_signal_connect(self->file, "opened", on_opened, self);
    bn_signal_connect(self->file, "notice", on_notice, self);
    bn_signal_connect(self->editor, "history-changed", on_history_changed, self);
}

static GMenu *menu_named(GtkBuilder *menus, const char *name) {
    return G_MENU(gtk_builder_get_object(menus, name));
}

static void attach_editing_menus(BnWindow *self, GtkBuilder *menus) {
    bn_history_menu_attach(menu_named(menus, "history_menu"), self->editor);
    g_autoptr(GMenuModel) edits = bn_edit_menu_new(self->editor);
    g_menu_append_submenu(menu_named(menus, "edit_menu"), "_Edit", edits);
    GMenu *games = menu_named(menus, "game_menu");
    g_autoptr(GAction) game = bn_game_action_new(self->editor, self->file, games);
    g_action_map_add_action(self->actions, game);
    bn_start_page_attach(self->start_page, G_MENU_MODEL(games), game,
                         G_MENU_MODEL(menu_named(menus, "recent_menu")));
}

static void attach_menus(BnWindow *self, GtkBuilder *menus) {
    bn_recent_menu_attach(menu_named(menus, "recent_menu"), self->file);
    if (self->editor->is_read_only)
        g_menu_remove(menu_named(menus, "main_menu"), 0); /* the section of new maps */
    else
        attach_editing_menus(self, menus);
    gtk_menu_button_set_menu_model(self->menu_button, G_MENU_MODEL(menu_named(menus, "main_menu")));
    /* After a submenu, GTK 4.8 leaves the focus in the closed menu, where no shortcut works. */
    g_signal_connect_object(gtk_menu_button_get_popover(self->menu_button), "closed",
                            G_CALLBACK(focus_view), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void attach_addons(BnWindow *self, GtkBuilder *menus) {
    BnAddonPlaces places = {
        .tool_buttons = self->tool_buttons,
        .panels = {[BN_PANEL_BESIDE_VIEW] = self->panels,
                   [BN_PANEL_IN_HEADER] = self->header_panels,
                   [BN_PANEL_VIEW_TOP] = bn_view_area_top(self->view_area),
                   [BN_PANEL_VIEW_CORNER] = bn_view_area_corner(self->view_area)},
        .beside_view = self->panel_pane,
        .commands = menu_named(menus, "command_menu"),
    };
    bn_addon_widgets_attach(GTK_WINDOW(self), self->editor, &places);
    bn_signal_connect(self->editor, "tool-changed", share_side_bar, self);
    bn_signal_connect(self->editor, "selection-changed", share_side_bar, self);
    share_side_bar(self);
}

/* A compact window only hides the controls for editing. It is BnEditor that refuses edits. */
static void lay_out(BnWindow *self) {
    if (self->editor->is_read_only) {
        gtk_widget_hide(GTK_WIDGET(self->toolbar));
        gtk_widget_set_size_request(self->side_bar, COMPACT_SIDE_BAR_WIDTH, -1);
        gtk_window_set_default_size(GTK_WINDOW(self), COMPACT_WIDTH, COMPACT_HEIGHT);
        return;
    }
    g_autofree char *outline = bn_preference("outline", "hidden");
    show_outline(self, g_str_equal(outline, "shown"));
}

BnWindow *bn_window_new(AdwApplication *application, BnEditor *editor) {
    BnWindow *self = g_object_new(BN_TYPE_WINDOW, "application", application, NULL);
    self->editor = g_object_ref(editor);
    add_actions(self);
    bn_view_area_attach(self->view_area, GTK_WINDOW(self), editor);
    gtk_box_append(self->map_buttons, bn_view_area_buttons(self->view_area));
    bn_inspector_set_editor(self->inspector, editor);
    bn_outline_set_editor(self->outline, editor);
    bn_edit_actions_attach(GTK_WINDOW(self), viewport_of(self), editor);
    bn_toolbar_set_editor(self->toolbar, editor);
    bn_toasts_attach(self->toasts, editor);
    attach_file(self);
    g_autoptr(GtkBuilder) menus =
        gtk_builder_new_from_resource("/brushnav/host/window/main_menu.ui");
    attach_menus(self, menus);
    gtk_box_append(bn_view_area_top(self->view_area), GTK_WIDGET(self->notice));
    attach_addons(self, menus);
    lay_out(self);
    return self;
}

static void bn_window_dispose(GObject *object) {
    BnWindow *self = BN_WINDOW(object);
    g_clear_object(&self->file_actions);
    g_clear_object(&self->file);
    G_OBJECT_CLASS(bn_window_parent_class)->dispose(object);
}

static void bn_window_finalize(GObject *object) {
    g_object_unref(BN_WINDOW(object)->editor);
    G_OBJECT_CLASS(bn_window_parent_class)->finalize(object);
}

static void bn_window_init(BnWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void load_style(const char *resource) {
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, resource);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void bn_window_class_init(BnWindowClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = bn_window_dispose;
    G_OBJECT_CLASS(klass)->finalize = bn_window_finalize;
    load_style("/brushnav/host/window/style.css");
    if (!gdk_display_is_composited(gdk_display_get_default()))
        load_style("/brushnav/host/window/uncomposited.css");
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                     "/brushnav/icons");
    g_type_ensure(BN_TYPE_START_PAGE);
    g_type_ensure(BN_TYPE_VIEW_AREA);
    g_type_ensure(BN_TYPE_INSPECTOR);
    g_type_ensure(BN_TYPE_OUTLINE);
    g_type_ensure(BN_TYPE_TOOLBAR);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/window/window.ui");
    gtk_widget_class_bind_template_child(widget, BnWindow, start_page);
    gtk_widget_class_bind_template_child(widget, BnWindow, view_area);
    gtk_widget_class_bind_template_child(widget, BnWindow, inspector);
    gtk_widget_class_bind_template_child(widget, BnWindow, outline);
    gtk_widget_class_bind_template_child(widget, BnWindow, toolbar);
    gtk_widget_class_bind_template_child(widget, BnWindow, title);
    gtk_widget_class_bind_template_child(widget, BnWindow, toasts);
    gtk_widget_class_bind_template_child(widget, BnWindow, pages);
    gtk_widget_class_bind_template_child(widget, BnWindow, side_bar);
    gtk_widget_class_bind_template_child(widget, BnWindow, panel_pane);
    gtk_widget_class_bind_template_child(widget, BnWindow, inspector_pane);
    gtk_widget_class_bind_template_child(widget, BnWindow, editing_buttons);
    gtk_widget_class_bind_template_child(widget, BnWindow, menu_button);
    gtk_widget_class_bind_template_child(widget, BnWindow, map_buttons);
    gtk_widget_class_bind_template_child(widget, BnWindow, tool_buttons);
    gtk_widget_class_bind_template_child(widget, BnWindow, header_panels);
    gtk_widget_class_bind_template_child(widget, BnWindow, panels);
    gtk_widget_class_bind_template_child(widget, BnWindow, notice);
    gtk_widget_class_bind_template_callback(widget, on_key_pressed);
}
