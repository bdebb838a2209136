/* Applies the theme through GtkSettings, follows GNOME's colour scheme, and stores the user's
 * choice in editor.ini. */
#include "host/window/theme.h"

#include "host/model/editor.h"
#include "map/io/ini_edit.h"
#include "map/io/ini_file.h"

#define PREFER_DARK "gtk-application-prefer-dark-theme"
#define THEME_NAME "gtk-theme-name"
#define DARK_SUFFIX "-dark"
#define DESKTOP "desktop-settings"
#define VERSION "1" /* of editor.ini */

static char *preferences_path(void) {
    return g_build_filename(g_get_user_config_dir(), "brushnav", "editor.ini", NULL);
}

/* Errors are ignored: the choice still holds for this run. */
static void save_choice(const char *choice) {
    g_autofree char *path = preferences_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(BnIni) preferences = bn_ini_read_leniently(path);
    if (!bn_ini_lookup(preferences, "editor", BN_INI_VERSION_KEY))
        bn_ini_file_set(path, "editor", BN_INI_VERSION_KEY, VERSION, NULL);
    bn_ini_file_set(path, "window", "theme", choice, NULL);
}

/* GTK 4.8 does not itself read the desktop's colour scheme. NULL where there is none. */
static GSettings *desktop_settings(void) {
    GSettingsSchemaSource *source = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, "org.gnome.desktop.interface", TRUE)
               : NULL;
    if (!schema || !g_settings_schema_has_key(schema, "color-scheme")) return NULL;
    return g_settings_new_full(schema, NULL, NULL);
}

static bool desktop_is_dark(GAction *action) {
    GSettings *desktop = g_object_get_data(G_OBJECT(action), DESKTOP);
    g_autofree char *scheme = desktop ? g_settings_get_string(desktop, "color-scheme") : NULL;
    return g_strcmp0(scheme, "prefer-dark") == 0;
}

/* Some desktops are dark through a theme name that ends in "-dark", so that suffix is removed. */
static void go_light(GtkSettings *settings) {
    g_autofree char *name = NULL;
    g_object_get(settings, THEME_NAME, &name, NULL);
    g_object_set(settings, PREFER_DARK, FALSE, NULL);
    if (!name || !g_str_has_suffix(name, DARK_SUFFIX)) return;
    name[strlen(name) - strlen(DARK_SUFFIX)] = '\0';
    g_object_set(settings, THEME_NAME, name, NULL);
}

static void apply(GAction *action) {
    g_autoptr(GVariant) state = g_action_get_state(action);
    const char *choice = g_variant_get_string(state, NULL);
    GtkSettings *settings = gtk_settings_get_default();
    gtk_settings_reset_property(settings, PREFER_DARK);
    gtk_settings_reset_property(settings, THEME_NAME);
    if (g_str_equal(choice, "light"))
        go_light(settings);
    else if (g_str_equal(choice, "dark") || desktop_is_dark(action))
        g_object_set(settings, PREFER_DARK, TRUE, NULL);
}

static void on_chosen(GSimpleAction *action, GVariant *choice) {
    g_simple_action_set_state(action, choice);
    save_choice(g_variant_get_string(choice, NULL));
    apply(G_ACTION(action));
}

GAction *bn_theme_action_new(void) {
    g_autofree char *path = preferences_path();
    g_autoptr(BnIni) preferences = bn_ini_read_leniently(path);
    const BnIniEntry *entry = bn_ini_lookup(preferences, "window", "theme");
    const char *choice = entry && g_utf8_validate(entry->value, -1, NULL) ? entry->value : "system";
    GAction *action = G_ACTION(
        g_simple_action_new_stateful("theme", G_VARIANT_TYPE_STRING, g_variant_new_string(choice)));
    g_signal_connect(action, "change-state", G_CALLBACK(on_chosen), NULL);
    GSettings *desktop = desktop_settings();
    if (desktop) {
        g_object_set_data_full(G_OBJECT(action), DESKTOP, desktop, g_object_unref);
        bn_signal_connect(desktop, "changed::color-scheme", apply, action);
    }
    apply(action);
    return action;
}
