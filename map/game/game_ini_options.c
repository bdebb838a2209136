/* Reads the sections of game.ini that hold single values. A game's own value overrides that of its
 * base, which is read later. */
#include <string.h>

#include "map/game/game_private.h"

static bool fail_value(const BnIni *ini, const BnIniEntry *entry, const char *expected,
                       GError **error) {
    return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, entry->line,
                         "%s is \"%s\", but must be %s", entry->key, entry->value, expected);
}

bool bn_game_add_engine(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const keys[] = {"contents", "mixed_faces",  "entity_defs", "sealed",
                                       "outside",  "base_folders", NULL};
    static const char *const choices[BN_N_OPTIONS][6] = {
        [BN_OPTION_CONTENTS] = {"names", "flags", "shaders", "materials", "vmt"},
        [BN_OPTION_MIXING] = {"meaningful", "first", "liquid", "softest", "union"},
        [BN_OPTION_ENTITY_DEFS] = {"false", "true"},
        [BN_OPTION_UNSEALED] = {"true", "false"}};
    int key = bn_ini_choose_key(ini, entry, keys, error);
    if (key < 0) return false;
    if (key > BN_N_OPTIONS) {
        if (!game->base_folders) game->base_folders = bn_text_words(entry->value);
        return true;
    }
    if (key == BN_N_OPTIONS)
        return bn_rules_add_selectors(game->rules[BN_RULES_OUTSIDE], entry->value, 1, ini, entry,
                                      error);
    int choice =
        bn_ini_choose_value(entry->value, choices[key], "value", ini->path, entry->line, error);
    if (choice < 0) return false;
    if (!game->has_option[key]) game->options[key] = choice;
    game->has_option[key] = true;
    return true;
}

bool bn_game_add_key_name(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const uses[] = {[BN_KEY_NAME] = "name",
                                       [BN_KEY_DOOR_HEADING] = "door_heading",
                                       [BN_KEY_DOOR_DISTANCE] = "door_distance",
                                       [BN_KEY_PUSH_HEADING] = "push_heading",
                                       [BN_KEY_PUSH_HEIGHT] = "push_height",
                                       [BN_KEY_PUSH_VECTOR] = "push_vector",
                                       [BN_KEY_LANDMARK] = "landmark",
                                       [BN_KEY_TRANSLATION] = "translation",
                                       [BN_KEY_GRAVITY] = "gravity",
                                       NULL};
    int use = bn_ini_choose_key(ini, entry, uses, error);
    if (use >= 0 && !game->key_names[use]) game->key_names[use] = g_strdup(entry->value);
    return use >= 0;
}

static bool set_positive(double *field, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    double value = 0;
    if (!bn_parse_number(entry->value, &value) || value <= 0)
        return fail_value(ini, entry, "a number above 0", error);
    if (*field == 0) *field = value;
    return true;
}

static bool set_switch(BnPhysics *physics, BnPhysicsSwitch which, const BnIni *ini,
                       const BnIniEntry *entry, GError **error) {
    static const char *const off_and_on[BN_N_PHYSICS_SWITCHES][3] = {
        [BN_PHYSICS_NO_LADDER_TEXTURES] = {"true", "false"},
        [BN_PHYSICS_JUMP_KEEPS_HEIGHT] = {"speed", "height"}};
    int is_on = bn_ini_choose_value(entry->value, off_and_on[which], "value", ini->path,
                                    entry->line, error);
    if (is_on < 0) return false;
    physics->switches_on |= (unsigned)is_on << which & ~physics->switches_given;
    physics->switches_given |= 1U << which;
    return true;
}

bool bn_game_physics_switch(const BnGame *game, BnPhysicsSwitch which) {
    return game->physics.switches_on & 1U << which;
}

bool bn_game_has_ladders(const BnGame *game) {
    return !game->lacks_ladders;
}

bool bn_game_add_physics(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const keys[] = {"gravity", "push_factor", "ladder_textures", "jump_keeps",
                                       NULL};
    double *fields[] = {&game->physics.gravity, &game->physics.push_factor};
    int key = bn_ini_choose_key(ini, entry, keys, error);
    int which = key - (int)G_N_ELEMENTS(fields);
    if (which >= 0) return set_switch(&game->physics, (BnPhysicsSwitch)which, ini, entry, error);
    return key >= 0 && set_positive(fields[key], ini, entry, error);
}

bool bn_axes_parse(const char *text, BnVec3 axes[3]) {
    static const BnVec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    g_auto(GStrv) words = bn_text_words(text);
    if (g_strv_length(words) != 3) return false;
    for (int i = 0; i < 3; i++) {
        bool negative = words[i][0] == '-';
        const char *letter = words[i] + negative;
        if (strlen(letter) != 1 || !strchr("xyz", *letter)) return false;
        axes[i] = bn_scale3(units[*letter - 'x'], negative ? -1 : 1);
    }
    return bn_dot3(axes[0], bn_cross3(axes[1], axes[2])) != 0;
}

bool bn_game_add_export(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const keys[] = {"scale", "axes", NULL};
    BnExportSpace *space = &game->export_space;
    int key = bn_ini_choose_key(ini, entry, keys, error);
    if (key <= 0) return key == 0 && set_positive(&space->scale, ini, entry, error);
    BnVec3 axes[3];
    if (!bn_axes_parse(entry->value, axes))
        return fail_value(ini, entry, "each of x, y and z once, as in \"x z -y\"", error);
    if (bn_length3(space->axes[0]) == 0) memcpy(space->axes, axes, sizeof axes);
    return true;
}

bool bn_game_add_spawnflags(BnGame *game, const BnIni *ini, const BnIniEntry *entry,
                            GError **error) {
    static const char *const keys[] = {"multiplayer_only", NULL};
    guint64 flags = 0;
    if (bn_ini_choose_key(ini, entry, keys, error) < 0) return false;
    if (!g_ascii_string_to_unsigned(entry->value, 10, 1, G_MAXINT, &flags, NULL))
        return fail_value(ini, entry, "a sum of flags, such as 1792", error);
    if (!game->multiplayer_flags) game->multiplayer_flags = (unsigned)flags;
    return true;
}
