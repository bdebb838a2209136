/* Reads the [guess] section of a game.ini into rules. */
#include "map/game/clues.h"

#include "map/game/game_private.h"

static const char *const clue_keys[] = {"editor_names",   "project_files",
                                        "classes",        "folders",
                                        "textures",       "keys",
                                        "world_keys",     "files",
                                        "shared_classes", "shared_textures",
                                        "shared_keys",    "default_for",
                                        "dialects",       NULL};

const char *const bn_dialect_names[] = {"quake", "valve220", "quake2", "quake3",
                                        "doom3", "vmf",      NULL};

static bool check_dialects(const BnIni *ini, const BnIniEntry *entry, GError **error) {
    g_auto(GStrv) words = bn_text_words(entry->value);
    for (char **word = words; *word; word++)
        if (bn_ini_choose(*word, bn_dialect_names, "dialect", ini->path, entry->line, error) < 0)
            return false;
    return true;
}

/* Unlike patterns, these keep their letter case. */
static void add_file_names(GArray *rules, const char *text, int clue) {
    g_auto(GStrv) names = g_strsplit_set(text, " \t,", -1);
    for (char **name = names; *name; name++)
        if (**name) bn_rules_add(rules, *name, clue, NULL);
}

bool bn_rules_add_clues(GArray *rules, const BnIni *ini, const BnIniSection *section,
                        GError **error) {
    for (unsigned i = 0; i < section->entries->len; i++) {
        const BnIniEntry *entry = bn_ini_entry(section, i);
        int clue = bn_ini_choose_key(ini, entry, clue_keys, error);
        if (clue < 0 || (clue >= BN_CLUE_DIALECT && !check_dialects(ini, entry, error)))
            return false;
        if (clue == BN_CLUE_PROJECT_FILE || clue == BN_CLUE_FILE)
            add_file_names(rules, entry->value, clue);
        else if (!bn_rules_add_selectors(rules, entry->value, clue, ini, entry, error))
            return false;
    }
    return true;
}
