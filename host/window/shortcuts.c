/* Builds a GtkShortcutsWindow from a table. The keys themselves are bound in edit_actions.c,
 * window.c, view_area.c and the viewport's controllers. */
#include "host/window/shortcuts.h"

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

static void append_line(GString *ui, const char *title, const char *keys) {
    g_autofree char *text =
        keys ? g_markup_printf_escaped("<child><object class='GtkShortcutsShortcut'>"
                                       "<property name='title'>%s</property>"
                                       "<property name='accelerator'>%s</property>"
                                       "</object></child>",
                                       title, keys)
             : g_markup_printf_escaped("<child><object class='GtkShortcutsGroup'>"
                                       "<property name='title'>%s</property>",
                                       title);
    g_string_append(ui, text);
}

/* GTK 4.8 can fill a shortcuts window only from XML. */
void bn_show_shortcuts(GtkWindow *parent) {
    g_autoptr(GString) ui =
        g_string_new("<interface><object class='GtkShortcutsWindow' id='window'>"
                     "<child><object class='GtkShortcutsSection'>"
                     "<property name='max-height'>14</property>");
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        if (i > 0 && !LINES[i].keys) g_string_append(ui, "</object></child>");
        append_line(ui, LINES[i].title, LINES[i].keys);
    }
    g_string_append(ui, "</object></child></object></child></object></interface>");
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(ui->str, -1);
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    g_object_set(window, "title", "Keyboard Shortcuts", "transient-for", parent, "modal", TRUE,
                 "destroy-with-parent", TRUE, NULL);
    gtk_window_present(window);
}
