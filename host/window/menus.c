/* Fills the menu of recent maps from GtkRecentManager, and the undo menu from the editor's
 * history. */
#include "host/window/menus.h"

#define APPLICATION "brushnav-editor"

enum { MAX_RECENT = 10 };

/* Doubles underscores, since a single one would mark a mnemonic. */
GMenuItem *bn_menu_item_new(const char *text) {
    g_autoptr(GString) label = g_string_new(text);
    g_string_replace(label, "_", "__", 0);
    return g_menu_item_new(label->str, NULL);
}

char *bn_menu_item_text(GMenuModel *menu, int index) {
    g_autofree char *label = NULL;
    g_menu_model_get_item_attribute(menu, index, G_MENU_ATTRIBUTE_LABEL, "s", &label);
    GString *text = g_string_new(label);
    g_string_replace(text, "__", "_", 0);
    return g_string_free(text, FALSE);
}

static void remember(const char *path) {
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    GtkRecentData data = {
        .mime_type = "text/plain", .app_name = APPLICATION, .app_exec = APPLICATION " %f"};
    if (uri) gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

static int newest_first(const void *a, const void *b) {
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void add_recent(GMenu *menu, GtkRecentInfo *info) {
    if (!gtk_recent_info_has_application(info, APPLICATION)) return;
    g_autofree char *path = g_filename_from_uri(gtk_recent_info_get_uri(info), NULL, NULL);
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS)) return;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *folder_name = g_filename_display_basename(folder);
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *text = g_strdup_printf("%s (%s)", name, folder_name);
    g_autoptr(GMenuItem) item = bn_menu_item_new(text);
    g_menu_item_set_action_and_target(item, "file.open-path", "^ay", path);
    g_menu_append_item(menu, item);
}

static bool have_same_targets(GMenuModel *a, GMenuModel *b) {
    bool same = g_menu_model_get_n_items(a) == g_menu_model_get_n_items(b);
    for (int i = 0; same && i < g_menu_model_get_n_items(a); i++) {
        g_autoptr(GVariant) first = g_menu_model_get_item_attribute_value(a, i, "target", NULL);
        g_autoptr(GVariant) second = g_menu_model_get_item_attribute_value(b, i, "target", NULL);
        same = g_variant_equal(first, second);
    }
    return same;
}

/* Rebuilds the menu only if it differs. This runs whenever any program uses any file, and a rebuild
 * would lose a click in progress. */
static void replace_items(GMenu *menu, GMenuModel *items) {
    if (have_same_targets(G_MENU_MODEL(menu), items)) return;
    g_menu_remove_all(menu);
    for (int i = 0; i < g_menu_model_get_n_items(items); i++) {
        g_autoptr(GMenuItem) item = g_menu_item_new_from_model(items, i);
        g_menu_append_item(menu, item);
    }
}

static void list_recent(GMenu *menu) {
    g_autoptr(GMenu) items = g_menu_new();
    GList *all = gtk_recent_manager_get_items(gtk_recent_manager_get_default());
    all = g_list_sort(all, newest_first);
    for (GList *at = all; at && g_menu_model_get_n_items(G_MENU_MODEL(items)) < MAX_RECENT;
         at = at->next)
        add_recent(items, at->data);
    g_list_free_full(all, (GDestroyNotify)gtk_recent_info_unref);
    replace_items(menu, G_MENU_MODEL(items));
}

static void on_used(GMenu *menu G_GNUC_UNUSED, const char *path) {
    remember(path);
}

void bn_recent_menu_attach(GMenu *menu, BnMapFile *file) {
    if (bn_map_file_path(file)) remember(bn_map_file_path(file));
    bn_signal_connect(file, "used", on_used, menu);
    bn_signal_connect(gtk_recent_manager_get_default(), "changed", list_recent, menu);
    list_recent(menu);
}

static void add_step(GMenu *menu, const char *verb, const char *step, const char *action,
                     const char *keys) {
    g_autofree char *text = g_strjoin(" ", verb, step, NULL);
    g_autoptr(GMenuItem) item = bn_menu_item_new(text);
    g_menu_item_set_detailed_action(item, action);
    g_menu_item_set_attribute(item, "accel", "s", keys);
    g_menu_append_item(menu, item);
}

static void list_steps(GMenu *menu, BnEditor *editor) {
    g_menu_remove_all(menu);
    add_step(menu, "Undo", bn_editor_undo_label(editor), "edit.undo", "<Control>z");
    add_step(menu, "Redo", bn_editor_redo_label(editor), "edit.redo", "<Control><Shift>z");
}

void bn_history_menu_attach(GMenu *menu, BnEditor *editor) {
    bn_signal_connect(editor, "history-changed", list_steps, menu);
    list_steps(menu, editor);
}
