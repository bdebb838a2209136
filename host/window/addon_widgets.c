/* Wraps each panel in a bin that is shown with its tool, which leaves the addon free to show and
 * hide its own widget. */
#include "host/window/addon_widgets.h"

#include <adwaita.h>

#include "host/tools/action_table.h"
#include "host/window/menus.h"

#define NO_TOOL ""

#define BN_TYPE_ADDON_WIDGETS (bn_addon_widgets_get_type())
G_DECLARE_FINAL_TYPE(BnAddonWidgets, bn_addon_widgets, BN, ADDON_WIDGETS, GObject)

/* Owned by the window, which outlives all that it borrows. */
struct _BnAddonWidgets {
    GObject parent;
    GtkWindow *window;
    BnEditor *editor;
    BnAddonPlaces places;
    GActionMap *actions;
};

G_DEFINE_FINAL_TYPE(BnAddonWidgets, bn_addon_widgets, G_TYPE_OBJECT)

static BnPanelPlace place_of(const BnPanel *panel) {
    return panel->place < BN_N_PANEL_PLACES ? panel->place : BN_PANEL_BESIDE_VIEW;
}

static void show_tool(BnAddonWidgets *self) {
    const BnTool *tool = bn_editor_tool(self->editor);
    g_simple_action_set_state(bn_action_lookup(self->actions, "tool"),
                              g_variant_new_string(tool ? tool->id : NO_TOOL));
    bool any_beside = false;
    for (guint i = 0; i < self->editor->panels->len; i++) {
        const BnPanel *panel = &g_array_index(self->editor->panels, BnPanel, i);
        bool shown = !panel->tool || (tool && g_str_equal(panel->tool, tool->id));
        gtk_widget_set_visible(gtk_widget_get_parent(panel->widget), shown);
        any_beside |= shown && place_of(panel) == BN_PANEL_BESIDE_VIEW;
    }
    gtk_widget_set_visible(self->places.beside_view, any_beside);
}

static void use_tool(BnAddonWidgets *self, GVariant *name) {
    const char *id = g_variant_get_string(name, NULL);
    bn_editor_use_tool(self->editor, g_str_equal(id, NO_TOOL) ? NULL : id, NULL);
}

static void run_command(BnAddonWidgets *self, GVariant *index) {
    const GArray *commands = self->editor->commands;
    if (g_variant_get_uint32(index) >= commands->len) return;
    BnMenuCommand command = g_array_index(commands, BnMenuCommand, g_variant_get_uint32(index));
    command.run(self->window, command.user);
}

static void enable_commands(BnAddonWidgets *self) {
    g_simple_action_set_enabled(bn_action_lookup(self->actions, "run"), self->editor->map != NULL);
}

static void add_tool_button(GtkBox *buttons, const char *id, const char *label, const char *help) {
    GtkWidget *button = gtk_toggle_button_new_with_label(label);
    gtk_widget_set_tooltip_text(button, help);
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "addon.tool");
    gtk_box_append(buttons, button);
}

static void add_widgets(const BnEditor *editor, const BnAddonPlaces *places) {
    if (editor->tools->len)
        add_tool_button(places->tool_buttons, NO_TOOL, "Edit",
                        "Select, draw and change brushes and entities");
    for (guint i = 0; i < editor->tools->len; i++) {
        const BnTool *tool = &g_array_index(editor->tools, BnTool, i);
        add_tool_button(places->tool_buttons, tool->id, tool->label, tool->help);
    }
    for (guint i = 0; i < editor->panels->len; i++) {
        const BnPanel *panel = &g_array_index(editor->panels, BnPanel, i);
        gtk_box_append(places->panels[place_of(panel)],
                       g_object_new(ADW_TYPE_BIN, "child", panel->widget, NULL));
    }
    for (guint i = 0; i < editor->commands->len; i++) {
        g_autoptr(GMenuItem) item =
            bn_menu_item_new(g_array_index(editor->commands, BnMenuCommand, i).label);
        g_menu_item_set_action_and_target(item, "addon.run", "u", i);
        g_menu_append_item(places->commands, item);
    }
}

void bn_addon_widgets_attach(GtkWindow *window, BnEditor *editor, const BnAddonPlaces *places) {
    static const BnActionEntry rows[] = {
        {{.name = "tool", .parameter_type = "s", .state = "''"}, G_CALLBACK(use_tool)},
        {{.name = "run", .parameter_type = "u"}, G_CALLBACK(run_command)},
    };
    BnAddonWidgets *self = g_object_new(BN_TYPE_ADDON_WIDGETS, NULL);
    g_object_set_data_full(G_OBJECT(window), "addon-widgets", self, g_object_unref);
    self->window = window;
    self->editor = editor;
    self->places = *places;
    self->actions = bn_install_actions(GTK_WIDGET(window), "addon", rows, G_N_ELEMENTS(rows), self);
    add_widgets(editor, places);
    show_tool(self);
    enable_commands(self);
    bn_signal_connect(editor, "tool-changed", show_tool, self);
    bn_signal_connect(editor, "history-changed", enable_commands, self);
}

static void bn_addon_widgets_init(BnAddonWidgets *self G_GNUC_UNUSED) {}

static void bn_addon_widgets_class_init(BnAddonWidgetsClass *klass G_GNUC_UNUSED) {}
