/* Reads one game.ini. */
#include <string.h>

#include "map/game_private.h"
#include "map/ini_file.h"

#define FORMAT_VERSION "1"
#define PROP_SECTION "prop "

static const char *const texture_meanings[] = {
    [BN_CONTENTS_SOLID] = "solid",     [BN_CONTENTS_CLIP] = "clip",     [BN_CONTENTS_SKY] = "sky",
    [BN_CONTENTS_WATER] = "water",     [BN_CONTENTS_SLIME] = "slime",   [BN_CONTENTS_LAVA] = "lava",
    [BN_CONTENTS_NOTHING] = "nothing", [BN_CONTENTS_ORIGIN] = "origin", NULL};

static const char *const class_meanings[] = {
    [BN_CLASS_OTHER] = "solid",   [BN_CLASS_WORLD] = "world",
    [BN_CLASS_DETAIL] = "detail", [BN_CLASS_NOTHING] = "nothing",
    [BN_CLASS_DOOR] = "door",     [BN_CLASS_LIFT] = "lift",
    [BN_CLASS_ROOM] = "room",     NULL};

static const char *const part_names[] = {[BN_PART_NONE] = "none",
                                         [BN_PART_START] = "start",
                                         [BN_PART_SPARE_START] = "spare_start",
                                         [BN_PART_ITEM] = "item",
                                         [BN_PART_MONSTER] = "monster",
                                         [BN_PART_FLOATING_MONSTER] = "floating_monster",
                                         [BN_PART_EXIT] = "exit",
                                         [BN_PART_TELEPORTER] = "teleporter",
                                         [BN_PART_LADDER] = "ladder",
                                         [BN_PART_JUMP_PAD] = "jump_pad",
                                         [BN_PART_SLIDING_DOOR] = "sliding_door",
                                         [BN_PART_TRAIN] = "train",
                                         NULL};

static const char *const clue_names[] = {[BN_CLUE_EDITOR_NAME] = "editor_names",
                                         [BN_CLUE_CLASS] = "classes",
                                         [BN_CLUE_WORLD_KEY] = "world_keys",
                                         NULL};

static const char *const *const meanings[BN_N_RULE_SETS] = {[BN_RULES_TEXTURES] = texture_meanings,
                                                            [BN_RULES_CLASSES] = class_meanings,
                                                            [BN_RULES_FLAGS] = class_meanings,
                                                            [BN_RULES_PARTS] = part_names,
                                                            [BN_RULES_GUESS] = clue_names};

static const char *const section_names[] = {[BN_RULES_TEXTURES] = "textures",
                                            [BN_RULES_CLASSES] = "classes",
                                            [BN_RULES_FLAGS] = "flags",
                                            [BN_RULES_PARTS] = "parts",
                                            [BN_RULES_BOXES] = "boxes",
                                            [BN_RULES_GUESS] = "guess",
                                            "game",
                                            "new",
                                            "physics",
                                            "spawnflags",
                                            "prop CLASS",
                                            NULL};

static int choose_key(const BnIni *ini, const BnIniEntry *entry, const char *const *keys,
                      GError **error) {
    return bn_ini_choose(entry->key, keys, "key", ini->path, entry->line, error);
}

static void add_patterns(BnGame *game, BnRuleSet set, const char *text, int meaning) {
    g_autofree char **patterns = bn_text_words(text);
    for (char **pattern = patterns; *pattern; pattern++)
        g_array_append_vals(game->rules[set], &(BnRule){*pattern, meaning}, 1);
}

static bool add_rules(BnGame *game, BnRuleSet set, const BnIni *ini, const BnIniSection *section,
                      GError **error) {
    for (unsigned i = 0; i < section->entries->len; i++) {
        const BnIniEntry *entry = bn_ini_entry(section, i);
        int meaning = choose_key(ini, entry, meanings[set], error);
        if (meaning < 0) return false;
        add_patterns(game, set, entry->value, meaning);
    }
    return true;
}

static bool add_box(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    double n[6];
    if (bn_parse_numbers(entry->value, n, 6) != 6 || n[0] > n[3] || n[1] > n[4] || n[2] > n[5])
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, entry->line,
                             "a box is its lowest corner and then its highest, as in "
                             "\"-16 -16 -24 16 16 32\", not \"%s\"",
                             entry->value);
    add_patterns(game, BN_RULES_BOXES, entry->key, (int)game->boxes->len);
    BnBox box = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
    g_array_append_val(game->boxes, box);
    return true;
}

static bool add_physics(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const keys[] = {"gravity", "push_factor", NULL};
    double *fields[] = {&game->physics.gravity, &game->physics.push_factor}, value = 0;
    int key = choose_key(ini, entry, keys, error);
    if (key < 0) return false;
    if (!bn_parse_number(entry->value, &value) || value <= 0)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, entry->line,
                             "%s is \"%s\", but must be a number above 0", entry->key,
                             entry->value);
    if (*fields[key] == 0) *fields[key] = value;
    return true;
}

static bool add_spawnflags(BnGame *game, const BnIni *ini, const BnIniEntry *entry,
                           GError **error) {
    static const char *const keys[] = {"multiplayer_only", NULL};
    guint64 flags = 0;
    if (choose_key(ini, entry, keys, error) < 0) return false;
    if (!g_ascii_string_to_unsigned(entry->value, 10, 1, G_MAXINT, &flags, NULL))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, entry->line,
                             "%s is \"%s\", but must be a sum of flags, such as 1792", entry->key,
                             entry->value);
    if (!game->multiplayer_flags) game->multiplayer_flags = (unsigned)flags;
    return true;
}

static bool set_prop_key(BnPropClass *prop, const BnIni *ini, const BnIniEntry *entry,
                         GError **error) {
    static const char *const keys[] = {"model", "scale", "angles", "clip_model", "mins",
                                       "maxs",  "size",  "pitch",  "box",        NULL};
    static const char *const pitches[] = {"down", "up", NULL};
    char ***lists[] = {&prop->model_keys, &prop->scale_keys, &prop->angle_keys, &prop->clip_model_keys,
                       &prop->mins_keys,  &prop->maxs_keys,  &prop->size_keys};
    int key = choose_key(ini, entry, keys, error);
    if (key < 0) return false;
    if (key < (int)G_N_ELEMENTS(lists)) {
        g_strfreev(*lists[key]);
        *lists[key] = bn_text_words(entry->value);
        return true;
    }
    bool is_pitch = g_str_equal(keys[key], "pitch");
    int choice = bn_ini_choose(entry->value, is_pitch ? pitches : bn_prop_shape_names, keys[key],
                               ini->path, entry->line, error);
    if (is_pitch)
        prop->pitches_up = choice == 1;
    else
        prop->shape = (BnPropShape)MAX(choice, 0);
    return choice >= 0;
}

static bool add_prop_class(BnGame *game, const BnIni *ini, const BnIniSection *section,
                           GError **error) {
    BnPropClass *prop = g_new(BnPropClass, 1);
    *prop = (BnPropClass){.classname =
                              g_strchug(g_ascii_strdown(section->name + strlen(PROP_SECTION), -1)),
                          .model_keys = bn_text_words("model"),
                          .scale_keys = bn_text_words("scale"),
                          .angle_keys = bn_text_words("angles angle")};
    g_ptr_array_add(game->prop_classes, prop);
    g_array_append_vals(game->rules[BN_RULES_CLASSES],
                        &(BnRule){g_strdup(prop->classname), BN_CLASS_PROP}, 1);
    for (unsigned i = 0; i < section->entries->len; i++)
        if (!set_prop_key(prop, ini, bn_ini_entry(section, i), error)) return false;
    return true;
}

static bool add_recipe(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const kinds[] = {[BN_NEW_AIR] = "air",
                                        [BN_NEW_STRUCTURAL] = "structural",
                                        [BN_NEW_DETAIL] = "detail",
                                        [BN_NEW_WATER] = "water",
                                        [BN_NEW_PROP] = "prop",
                                        [BN_NEW_START] = "start",
                                        NULL};
    int kind = choose_key(ini, entry, kinds, error);
    if (kind < 0) return false;
    bool is_point = kind == BN_NEW_PROP || kind == BN_NEW_START;
    g_auto(GStrv) words = bn_text_words(entry->value);
    if (g_strv_length(words) != (is_point ? 1 : 2))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, entry->line, "\"%s\" takes %s",
                             entry->key, is_point ? "one class" : "a class and a texture");
    if (!game->recipes[kind]) game->recipes[kind] = g_steal_pointer(&words);
    return true;
}

typedef bool AddEntry(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error);

static bool add_each(AddEntry *add, BnGame *game, const BnIni *ini, const BnIniSection *section,
                     GError **error) {
    for (unsigned i = 0; i < section->entries->len; i++)
        if (!add(game, ini, bn_ini_entry(section, i), error)) return false;
    return true;
}

/* Whether this is the first file, or a shipped one that a user's of the same name extends. */
static bool is_own_file(const BnGame *game, const BnIni *ini) {
    g_autofree char *folder = g_path_get_dirname(ini->path);
    g_autofree char *name = g_path_get_basename(folder);
    return game->folders->len == 0 || g_str_equal(name, game->name);
}

static bool add_section(BnGame *game, const BnIni *ini, const BnIniSection *section,
                        GError **error) {
    if (g_ascii_strncasecmp(section->name, PROP_SECTION, strlen(PROP_SECTION)) == 0)
        return add_prop_class(game, ini, section, error);
    if (bn_text_is(section->name, "new")) return add_each(add_recipe, game, ini, section, error);
    if (bn_text_is(section->name, "boxes")) return add_each(add_box, game, ini, section, error);
    if (bn_text_is(section->name, "spawnflags"))
        return add_each(add_spawnflags, game, ini, section, error);
    if (bn_text_is(section->name, "physics"))
        return add_each(add_physics, game, ini, section, error);
    int set =
        bn_ini_choose(section->name, section_names, "section", ini->path, section->line, error);
    if (set >= BN_N_RULE_SETS)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, section->line,
                             "there is a second [game] section");
    /* A mod must not be mistaken for the game that it is based on. */
    if (set == BN_RULES_GUESS && !is_own_file(game, ini)) return true;
    return set >= 0 && add_rules(game, (BnRuleSet)set, ini, section, error);
}

static const char *value_of(const BnIniSection *section, const char *key) {
    for (unsigned i = 0; i < section->entries->len; i++)
        if (g_str_equal(bn_ini_entry(section, i)->key, key)) return bn_ini_entry(section, i)->value;
    return NULL;
}

static bool read_heading(const BnIni *ini, char **base, GError **error) {
    static const char *const keys[] = {"version", "base", NULL};
    const BnIniSection *section = ini->sections->len ? bn_ini_section(ini, 0) : NULL;
    if (!section || !bn_text_is(section->name, "game") || !value_of(section, "version"))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, 1,
                             "the file must start with [game] and \"version = " FORMAT_VERSION
                             "\"");
    if (!g_str_equal(value_of(section, "version"), FORMAT_VERSION))
        return bn_input_fail(error, BN_INPUT_ERROR_UNSUPPORTED, ini->path, section->line,
                             "version %s is not supported, only " FORMAT_VERSION,
                             value_of(section, "version"));
    for (unsigned i = 0; i < section->entries->len; i++)
        if (choose_key(ini, bn_ini_entry(section, i), keys, error) < 0) return false;
    *base = g_strdup(value_of(section, "base"));
    return true;
}

bool bn_game_add_file(BnGame *game, const char *folder, char **base, GError **error) {
    g_autofree char *path = g_build_filename(folder, BN_GAME_FILE, NULL);
    g_autoptr(BnIni) ini = bn_ini_read(path, error);
    if (!ini || !read_heading(ini, base, error)) return false;
    for (unsigned i = 1; i < ini->sections->len; i++)
        if (!add_section(game, ini, bn_ini_section(ini, i), error)) return false;
    g_ptr_array_add(game->folders, g_strdup(folder));
    return true;
}
