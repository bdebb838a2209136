/* Sets up Hammer and J.A.C.K. Their settings are in files that only they should write, so they get
 * an FGD, and the user is told what to enter by hand. */
#include "integrations/definitions/definitions.h"
#include "integrations/editors/editor.h"

static void note_compile_step(BnChanges *changes, const BnSetup *setup, const char *editor,
                              const char *map) {
    g_autoptr(GString) options = g_string_new(NULL);
    g_auto(GStrv) args = bn_setup_build_options(setup);
    for (char **word = args; *word; word += 2)
        g_string_append_printf(options, " %s \"%s\"", word[0], word[1]);
    bn_changes_note(changes, "Add a step to the expert compile options.");
    bn_changes_note(changes, "  Command:    %s", setup->program);
    bn_changes_note(changes, "  Parameters: overlay \"%s\" --editor %s --play%s", map, editor,
                    options->str);
}

static bool add_fgd(BnChanges *changes, const BnSetup *setup, const char *editor,
                    BnEditorDialect dialect, GError **error) {
    g_autoptr(BnDefinitions) definitions = bn_definitions_new(setup->game, setup->agents);
    g_autofree char *text = bn_fgd_text(definitions, dialect, setup->definitions, error);
    if (!text) return false;
    g_autofree char *game = g_path_get_basename(bn_game_name(setup->game));
    g_autofree char *usual = g_build_filename(g_get_user_config_dir(), "brushnav", editor, NULL);
    g_autofree char *name = g_strdup_printf("brushnav-%s.fgd", game);
    g_autofree char *path =
        g_build_filename(setup->settings_dir ? setup->settings_dir : usual, name, NULL);
    bn_changes_add_file(changes, path, text, -1);
    bn_changes_note(changes, "In Tools > Options, add %s to the game's data files%s%s.", path,
                    setup->definitions ? ", in the place of " : "",
                    setup->definitions ? setup->definitions : "");
    return true;
}

static bool list_hammer_changes(const BnSetup *setup, BnChanges *changes, GError **error) {
    bool is_old = bn_editor_version_before(setup->editor_version, 4, 0);
    if (!add_fgd(changes, setup, "hammer", is_old ? BN_FOR_HAMMER_3 : BN_FOR_OTHERS, error))
        return false;
    note_compile_step(changes, setup, "hammer", is_old ? "$path/$file.map" : "$path/$file.vmf");
    return true;
}

static bool list_jack_changes(const BnSetup *setup, BnChanges *changes, GError **error) {
    if (!add_fgd(changes, setup, "jack", BN_FOR_OTHERS, error)) return false;
    note_compile_step(changes, setup, "jack", "$path/$file.map");
    return true;
}

const BnOtherEditor bn_hammer = {"hammer", "Hammer", "halflife2", list_hammer_changes, NULL};
const BnOtherEditor bn_jack = {"jack", "J.A.C.K.", "halflife", list_jack_changes, NULL};
