/* Keeps a GFileMonitor for each path, and debounces their events into one callback. */
#include "ui/model/file_watch.h"

enum { DEBOUNCE_MS = 120 }; /* one save is several events */

struct BnFileWatch {
    BnFilesChanged *changed;
    void *user;
    GHashTable *monitors; /* by path */
    GHashTable *touched;  /* changed paths that are not reported yet */
    guint timer;
};

static GHashTable *path_table_new(GDestroyNotify free_value) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static void on_quiet(gpointer data) {
    BnFileWatch *watch = data;
    watch->timer = 0;
    g_autoptr(GHashTable) touched = watch->touched;
    watch->touched = path_table_new(NULL);
    g_autofree gpointer *paths = g_hash_table_get_keys_as_array(touched, NULL);
    watch->changed((const char *const *)paths, watch->user);
}

static void on_event(GFileMonitor *monitor, GFile *file G_GNUC_UNUSED, GFile *other G_GNUC_UNUSED,
                     GFileMonitorEvent event G_GNUC_UNUSED, BnFileWatch *watch) {
    g_hash_table_add(watch->touched, g_strdup(g_object_get_data(G_OBJECT(monitor), "path")));
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add_once(DEBOUNCE_MS, on_quiet, watch);
}

static void end_monitor(gpointer monitor) {
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

void bn_file_watch_add(BnFileWatch *watch, const char *path) {
    if (g_hash_table_contains(watch->monitors, path)) return;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor) return; /* out of monitors; "Build Again" still rereads the file */
    char *key = g_strdup(path);
    g_object_set_data(G_OBJECT(monitor), "path", key);
    g_signal_connect(monitor, "changed", G_CALLBACK(on_event), watch);
    g_hash_table_insert(watch->monitors, key, monitor);
}

void bn_file_watch_take(BnFileWatch *watch, char **paths) {
    for (char **path = paths; *path; path++) bn_file_watch_add(watch, *path);
    g_strfreev(paths);
}

void bn_file_watch_forget_all(BnFileWatch *watch) {
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_hash_table_remove_all(watch->monitors);
    g_hash_table_remove_all(watch->touched);
}

BnFileWatch *bn_file_watch_new(BnFilesChanged *changed, void *user) {
    BnFileWatch *watch = g_new(BnFileWatch, 1);
    *watch = (BnFileWatch){changed, user, path_table_new(end_monitor), path_table_new(NULL), 0};
    return watch;
}

void bn_file_watch_free(BnFileWatch *watch) {
    bn_file_watch_forget_all(watch);
    g_hash_table_unref(watch->monitors);
    g_hash_table_unref(watch->touched);
    g_free(watch);
}
