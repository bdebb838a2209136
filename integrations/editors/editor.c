/* What the setups of all editors share: comparing editor versions, and the options to pass on to a
 * build. */
#include "integrations/editors/editor.h"

static const char *number_of(const char *version) {
    return version + (*version == 'v');
}

bool bn_editor_version_check(const char *version, GError **error) {
    if (!version || g_ascii_isdigit(*number_of(version))) return true;
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "--editor-version is \"%s\", but must be a number such as 2025.3", version);
    return false;
}

bool bn_editor_version_before(const char *version, int major, int minor) {
    if (!version) return false;
    char *rest = NULL;
    gint64 first = g_ascii_strtoll(number_of(version), &rest, 10);
    gint64 second = *rest == '.' ? g_ascii_strtoll(rest + 1, NULL, 10) : 0;
    return first < major || (first == major && second < minor);
}

char **bn_setup_build_options(const BnSetup *setup) {
    const char *const options[][2] = {
        {"--game", setup->game_was_named ? bn_game_name(setup->game) : NULL},
        {"--game-dir", setup->game_dir},
        {"--profiles", setup->profiles},
        {"--agent", setup->agent},
        {"--editor-version", setup->editor_version},
    };
    g_autoptr(GStrvBuilder) args = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (options[i][1]) g_strv_builder_add_many(args, options[i][0], options[i][1], NULL);
    return g_strv_builder_end(args);
}
