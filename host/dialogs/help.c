/* Builds the Help window from a table, and opens the manual in the desktop's own viewer. */
#include "host/dialogs/help.h"

#include <adwaita.h>

#include "map/io/paths.h"

static const struct {
    const char *title, *text;
} FIRST_STEPS[] = {
    {"Look around", "Right-drag turns, middle-drag pans and the wheel zooms. A double-click steps "
                    "inside, and Home shows everything."},
    {"Select and change", "Click a brush or an entity, and its keys appear at the right. Drag it "
                          "to move it, or Shift-drag a face. A right-click lists the rest."},
    {"Draw", "Choose a tool above the view, and drag out a box on any surface. In a carved map "
             "you draw the air of rooms. In a built map you draw their walls."},
    {"Find", "Ctrl+F searches classes, keys and textures. F9 shows the outline of the map."},
    {"Work beside another editor", "The map is read again whenever another program saves it."},
};

/* From a data folder, in an installation and in a source tree. NULL if there is no manual. */
static char *find_guide(void) {
    static const char *const places[] = {"../doc/brushnav/docs/guide.md", "../docs/guide.md"};
    g_auto(GStrv) folders = bn_data_folders();
    for (char **folder = folders + 1; *folder; folder++) /* the first is the user's own */
        for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
            g_autofree char *path = g_canonicalize_filename(places[i], *folder);
            if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) return g_steal_pointer(&path);
        }
    return NULL;
}

static void open_guide(AdwPreferencesWindow *window) {
    g_autofree char *path = find_guide();
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    g_autoptr(GdkAppLaunchContext) context =
        gdk_display_get_app_launch_context(gtk_widget_get_display(GTK_WIDGET(window)));
    if (!uri || !g_app_info_launch_default_for_uri(uri, G_APP_LAUNCH_CONTEXT(context), NULL))
        adw_preferences_window_add_toast(window, adw_toast_new("No program here opens Markdown"));
}

static AdwPreferencesGroup *add_group(AdwPreferencesPage *page, const char *title) {
    AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
    adw_preferences_page_add(page, group);
    return group;
}

static AdwActionRow *add_row(AdwPreferencesGroup *group, const char *title, const char *text) {
    g_autofree char *title_markup = g_markup_escape_text(title, -1);
    g_autofree char *text_markup = g_markup_escape_text(text ? text : "", -1);
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", text_markup, NULL);
    adw_preferences_group_add(group, GTK_WIDGET(row));
    return row;
}

static void add_guide(AdwPreferencesGroup *group, AdwPreferencesWindow *window) {
    g_autofree char *path = find_guide();
    g_autofree char *shown = g_filename_display_name(path ? path : "It is not installed.");
    AdwActionRow *row = add_row(group, "Open the Guide", shown);
    adw_action_row_add_suffix(row, gtk_image_new_from_icon_name("go-next-symbolic"));
    g_object_set(row, "activatable", TRUE, "sensitive", path != NULL, NULL);
    bn_signal_connect(row, "activated", open_guide, window);
}

void bn_show_help(GtkWindow *parent, const BnEditor *editor) {
    AdwPreferencesWindow *window = g_object_new(
        ADW_TYPE_PREFERENCES_WINDOW, "title", "Help", "transient-for", parent,
        "destroy-with-parent", TRUE, "search-enabled", FALSE, "default-height", 720, NULL);
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    AdwPreferencesGroup *steps = add_group(page, "First Steps");
    /* A read-only window has only the first. */
    for (size_t i = 0; i < (editor->is_read_only ? 1 : G_N_ELEMENTS(FIRST_STEPS)); i++)
        add_row(steps, FIRST_STEPS[i].title, FIRST_STEPS[i].text);
    for (guint i = 0; i < editor->tools->len; i++) {
        const BnTool *tool = &g_array_index(editor->tools, BnTool, i);
        add_row(steps, tool->label, tool->help);
    }
    add_guide(add_group(page, "The Manual"), window);
    adw_preferences_window_add(window, page);
    gtk_window_present(GTK_WINDOW(window));
}

void bn_show_about(GtkWindow *parent) {
    g_autofree char *versions =
        g_strdup_printf("brushnav %s\nGTK %u.%u.%u\nlibadwaita %u.%u.%u\n", BN_VERSION,
                        gtk_get_major_version(), gtk_get_minor_version(), gtk_get_micro_version(),
                        adw_get_major_version(), adw_get_minor_version(), adw_get_micro_version());
    adw_show_about_window(parent, "application-name", "brushnav", "application-icon", "brushnav",
                          "version", BN_VERSION, "developer-name", "The brushnav project",
                          "comments", "A brush editor for blocking out and checking levels.",
                          "debug-info", versions, "destroy-with-parent", TRUE, NULL);
}
