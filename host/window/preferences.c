/* Reads and writes the [window] section of editor.ini, and hands the theme to AdwStyleManager. */
#include "host/window/preferences.h"

#include <adwaita.h>

#include "map/io/ini_edit.h"
#include "map/io/ini_file.h"

#define VERSION "1" /* of editor.ini */

static char *preferences_path(void) {
    return g_build_filename(g_get_user_config_dir(), "brushnav", "editor.ini", NULL);
}

char *bn_preference(const char *key, const char *fallback) {
    g_autofree char *path = preferences_path();
    g_autoptr(BnIni) preferences = bn_ini_read_leniently(path);
    const BnIniEntry *entry = bn_ini_lookup(preferences, "window", key);
    return g_strdup(entry && g_utf8_validate(entry->value, -1, NULL) ? entry->value : fallback);
}

void bn_preference_set(const char *key, const char *value) {
    g_autofree char *path = preferences_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(BnIni) preferences = bn_ini_read_leniently(path);
    if (!bn_ini_lookup(preferences, "editor", BN_INI_VERSION_KEY))
        bn_ini_file_set(path, "editor", BN_INI_VERSION_KEY, VERSION, NULL);
    bn_ini_file_set(path, "window", key, value, NULL);
}

static void use_theme(const char *theme) {
    AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;
    if (g_str_equal(theme, "light")) scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
    if (g_str_equal(theme, "dark")) scheme = ADW_COLOR_SCHEME_FORCE_DARK;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
}

static void on_theme_chosen(GSimpleAction *action, GVariant *theme) {
    g_simple_action_set_state(action, theme);
    bn_preference_set("theme", g_variant_get_string(theme, NULL));
    use_theme(g_variant_get_string(theme, NULL));
}

GAction *bn_theme_action_new(void) {
    g_autofree char *theme = bn_preference("theme", "system");
    GSimpleAction *action =
        g_simple_action_new_stateful("theme", G_VARIANT_TYPE_STRING, g_variant_new_string(theme));
    g_signal_connect(action, "change-state", G_CALLBACK(on_theme_chosen), NULL);
    use_theme(theme);
    return G_ACTION(action);
}
