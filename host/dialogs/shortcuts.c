/* Lists a table of keys in a window that scrolls and can be searched. The keys themselves are bound
 * in host/tools, host/viewport and host/window. */
#include "host/dialogs/shortcuts.h"

#include <adwaita.h>

/* A line without keys starts a group. */
static const struct {
    const char *title, *keys;
} LINES[] = {
    {"Files", NULL},
    {"New carved map", "<Control>n"},
    {"New built map", "<Control><Shift>n"},
    {"Open", "<Control>o"},
    {"Save", "<Control>s"},
    {"Save as", "<Control><Shift>s"},
    {"Reload", "F5"},
    {"Quit", "<Control>q"},

    {"Window", NULL},
    {"Menu", "F10"},
    {"Outline", "F9"},
    {"Search the map", "<Control>f"},
    {"Help", "F1"},
    {"Keyboard shortcuts", "<Control>question"},

    {"View", NULL},
    {"Orbit", "o"},
    {"Fly", "f"},
    {"Top", "t"},
    {"Front", "y"},
    {"Side", "u"},
    {"Ahead, back", "w s"},
    {"Left, right", "a d"},
    {"Rise, sink", "q x"},
    {"Show everything", "Home"},
    {"Show the selection", "<Control>u"},
    {"Move the height cut", "Page_Up Page_Down"},
    {"Triggers and clip", "v"},

    {"Drawing", NULL},
    {"New room", "r"},
    {"Doorway, or more air", "<Shift>r"},
    {"Structural solid", "b"},
    {"Detail", "e"},
    {"Water", "l"},
    {"Ramp", "g"},
    {"Stairs", "<Shift>g"},
    {"Place an entity", "p"},
    {"Finer, coarser grid", "bracketleft bracketright"},
    {"Cancel, stop or deselect", "Escape"},

    {"Editing", NULL},
    {"Undo", "<Control>z"},
    {"Redo", "<Control><Shift>z"},
    {"Select all", "<Control>a"},
    {"Select nothing", "<Control><Shift>a"},
    {"Cut", "<Control>x"},
    {"Copy", "<Control>c"},
    {"Paste", "<Control>v"},
    {"Paste in place", "<Control><Alt>v"},
    {"Duplicate", "<Control>d"},
    {"Delete", "Delete"},

    {"The Selection", NULL},
    {"Context menu", "Menu"},
    {"Size and position", "<Control>t"},
    {"Clip", "c"},
    {"Keep the other side", "Tab"},
    {"Apply the clip", "Return"},
    {"Link to another entity", "k"},
    {"Hide", "h"},
    {"Hide all else", "<Shift>h"},
    {"Show all", "<Alt>h"},

    {"Moving the Selection", NULL},
    {"Left, right", "Left Right"},
    {"Away, nearer", "Up Down"},
    {"Raise, lower", "<Alt>Up <Alt>Down"},
    {"Turn by 15°", "comma period"},
    {"Turn by 90°", "<Alt>Left <Alt>Right"},
    {"Scale props", "plus minus"},

    {"In a Tool's Panel", NULL},
    {"Choose from the list", "1...9"},
    {"Floor above, below", "<Shift>Page_Up <Shift>Page_Down"},
    {"All floors", "0"},
    {"Pick two new points", "n"},
};

static GtkWidget *row_new(const char *title, const char *keys) {
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, NULL);
    adw_action_row_add_suffix(row, g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator", keys,
                                                "valign", GTK_ALIGN_CENTER, NULL));
    return GTK_WIDGET(row);
}

/* GTK 4.8's GtkShortcutsWindow shows its pages in reverse order. */
void bn_show_shortcuts(GtkWindow *parent) {
    AdwPreferencesWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", "Keyboard Shortcuts", "transient-for",
                     parent, "destroy-with-parent", TRUE, "default-height", 720, NULL);
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    gtk_widget_add_css_class(GTK_WIDGET(page), "shortcuts");
    AdwPreferencesGroup *group = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        if (LINES[i].keys) {
            adw_preferences_group_add(group, row_new(LINES[i].title, LINES[i].keys));
        } else {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", LINES[i].title, NULL);
            adw_preferences_page_add(page, group);
        }
    }
    adw_preferences_window_add(window, page);
    gtk_window_present(GTK_WINDOW(window));
}
