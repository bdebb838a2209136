/* Reads one game.ini into a game's rules, section by section. */
#include <string.h>

#include "map/game/clues.h"
#include "map/game/game_private.h"

#define PROP_SECTION "prop "
#define DEFAULT_SECTION "default "

enum { VERSION = 1 };

/* What brushes can be filled with, as [textures], [fillings] and [classes] all name it. */
#define CONTENTS_MEANINGS                                                                          \
    "clip", "water", "slime", "lava", "player_clip", "monster_clip", "bot_clip", "ladder",         \
        "clip_ladder"
#define FILLING_MEANINGS CONTENTS_MEANINGS, "solid", "sky", "nothing", "origin"

static const char *const filling_meanings[] = {FILLING_MEANINGS, NULL};
static const char *const texture_meanings[] = {FILLING_MEANINGS, "hint",      "noclip",
                                               "trigger",        "collision", NULL};

/* In the same order. */
static const BnTraits texture_traits[] = {BN_TRAITS_CLIP,
                                          BN_TRAIT_WATER,
                                          BN_TRAIT_SLIME,
                                          BN_TRAIT_LAVA,
                                          BN_TRAIT_PLAYER_CLIP,
                                          BN_TRAIT_MONSTER_CLIP,
                                          BN_TRAIT_BOT_CLIP,
                                          BN_TRAIT_SOLID | BN_TRAIT_LADDER,
                                          BN_TRAITS_CLIP | BN_TRAIT_LADDER,
                                          BN_TRAIT_SOLID,
                                          BN_TRAIT_SOLID | BN_TRAIT_SKY,
                                          0,
                                          BN_TRAIT_ORIGIN,
                                          BN_TRAIT_HINT,
                                          BN_TRAIT_NOCLIP,
                                          BN_TRAIT_TRIGGER,
                                          BN_TRAIT_SOLID | BN_TRAIT_COLLISION};

G_STATIC_ASSERT(G_N_ELEMENTS(texture_traits) + 1 == G_N_ELEMENTS(texture_meanings));

#define CLASS_MEANINGS                                                                             \
    [BN_CLASS_OTHER] = "solid", [BN_CLASS_WORLD] = "world", [BN_CLASS_DETAIL] = "detail",          \
    [BN_CLASS_NOTHING] = "nothing", [BN_CLASS_DOOR] = "door", [BN_CLASS_LIFT] = "lift",            \
    [BN_CLASS_ROOM] = "room"

static const char *const class_meanings[] = {CLASS_MEANINGS, NULL};

static bool add_texture(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    int key = bn_ini_choose_key(ini, entry, texture_meanings, error);
    if (key < 0) return false;
    BnTraits traits = texture_traits[key];
    BnRuleSet set = traits == BN_TRAIT_TRIGGER ? BN_RULES_TRIGGER_TEXTURES : BN_RULES_TEXTURES;
    g_auto(GStrv) patterns = bn_text_words(entry->value);
    for (char **pattern = patterns; *pattern; pattern++)
        bn_rules_add(game->rules[set], bn_texture_short_name(*pattern), (int)traits, NULL);
    return true;
}

static bool add_filling(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    int key = bn_ini_choose_key(ini, entry, filling_meanings, error);
    return key >= 0 && bn_rules_add_selectors(game->rules[BN_RULES_FILLINGS], entry->value,
                                              (int)texture_traits[key], ini, entry, error);
}

static bool add_rules(GArray *rules, const char *const *meanings, const BnIni *ini,
                      const BnIniEntry *entry, GError **error) {
    int meaning = bn_ini_choose_key(ini, entry, meanings, error);
    return meaning >= 0 && bn_rules_add_selectors(rules, entry->value, meaning, ini, entry, error);
}

static bool add_class(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const meanings[] = {CLASS_MEANINGS, CONTENTS_MEANINGS, NULL};
    const int n_classes = G_N_ELEMENTS(class_meanings) - 1;
    int key = bn_ini_choose_key(ini, entry, meanings, error);
    if (key < 0) return false;
    int meaning = key < n_classes ? key : BN_CLASS_FILLED | (int)texture_traits[key - n_classes];
    return bn_rules_add_selectors(game->rules[BN_RULES_CLASSES], entry->value, meaning, ini, entry,
                                  error);
}

static bool set_entity_liquids(BnGame *game, const BnIni *ini, const BnIniEntry *entry,
                               GError **error) {
    static const char *const choices[] = {[BN_ENTITY_LIQUIDS_SOLID] = "solid",
                                          [BN_ENTITY_LIQUIDS_LIQUID] = "liquid",
                                          [BN_ENTITY_LIQUIDS_NOTHING] = "nothing",
                                          NULL};
    int choice = bn_ini_choose_value(entry->value, choices, "value", ini->path, entry->line, error);
    if (choice < 0) return false;
    if (!game->has_entity_liquids) game->entity_liquids = (BnEntityLiquids)choice;
    game->has_entity_liquids = true;
    return true;
}

static bool add_collision(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    enum { NONE, USUAL, ENTITY_LIQUIDS };
    static const char *const keys[] = {"none", "usual", "entity_liquids", NULL};
    int key = bn_ini_choose_key(ini, entry, keys, error);
    if (key == ENTITY_LIQUIDS) return set_entity_liquids(game, ini, entry, error);
    return key >= 0 && bn_rules_add_selectors(game->rules[BN_RULES_COLLISION], entry->value,
                                              key == USUAL, ini, entry, error);
}

static bool add_flag(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    return add_rules(game->rules[BN_RULES_FLAGS], class_meanings, ini, entry, error);
}

static bool add_part(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    return add_rules(game->rules[BN_RULES_PARTS], bn_part_names, ini, entry, error);
}

/* In [default KEY], each entry reads "value = selectors": the entities that get that value for KEY.
 */
static bool add_defaults(BnGame *game, const BnIni *ini, const BnIniSection *section,
                         GError **error) {
    for (unsigned i = 0; i < section->entries->len; i++) {
        const BnIniEntry *entry = bn_ini_entry(section, i);
        BnKey key = {.name = g_strchug(g_strdup(section->name + strlen(DEFAULT_SECTION))),
                     .value = g_strdup(entry->key)};
        g_array_append_val(game->defaults, key);
        if (!bn_rules_add_selectors(game->rules[BN_RULES_DEFAULTS], entry->value,
                                    (int)game->defaults->len - 1, ini, entry, error))
            return false;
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
    BnGameBox box = {.box = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}}};
    g_array_append_val(game->boxes, box);
    return bn_rules_add_selectors(game->rules[BN_RULES_BOXES], entry->key,
                                  (int)game->boxes->len - 1, ini, entry, error);
}

static bool add_fallback_box(BnGame *game, const BnIni *ini, const BnIniEntry *entry,
                             GError **error) {
    if (!add_box(game, ini, entry, error)) return false;
    g_array_index(game->boxes, BnGameBox, game->boxes->len - 1).is_fallback = true;
    return true;
}

static bool add_prop_class(BnGame *game, const BnIni *ini, const BnIniSection *section,
                           GError **error) {
    BnPropClass *prop =
        bn_prop_class_read(section->name + strlen(PROP_SECTION), ini, section, error);
    if (!prop) return false;
    g_ptr_array_add(game->prop_classes, prop);
    bn_rules_add(game->rules[BN_RULES_CLASSES], prop->classname, BN_CLASS_PROP, NULL);
    return true;
}

static bool add_model_rule(BnGame *game, const BnIni *ini, const BnIniEntry *entry,
                           GError **error) {
    return bn_model_rules_add(&game->model_rules, ini, entry, error);
}

static bool add_template(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const kinds[] = {
        [BN_NEW_AIR] = "air",       [BN_NEW_STRUCTURAL] = "structural",
        [BN_NEW_DETAIL] = "detail", [BN_NEW_WATER] = "water",
        [BN_NEW_PROP] = "prop",     [BN_NEW_START] = "start",
        [BN_NEW_MARKER] = "marker", NULL};
    int kind = bn_ini_choose_key(ini, entry, kinds, error);
    if (kind < 0) return false;
    bool is_point = kind == BN_NEW_PROP || kind == BN_NEW_START || kind == BN_NEW_MARKER;
    g_auto(GStrv) words = bn_text_words(entry->value);
    if (g_strv_length(words) != (is_point ? 1 : 2))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, entry->line, "\"%s\" takes %s",
                             entry->key, is_point ? "one class" : "a class and a texture");
    if (!game->new_templates[kind]) game->new_templates[kind] = g_steal_pointer(&words);
    return true;
}

static const struct {
    const char *name;
    BnAddEntry *add; /* NULL for one that is not read entry by entry */
} sections[] = {{"engine", bn_game_add_engine},
                {"textures", add_texture},
                {"fillings", add_filling},
                {"classes", add_class},
                {"flags", add_flag},
                {"collision", add_collision},
                {"flood", bn_game_add_flood},
                {"parts", add_part},
                {"boxes", add_box},
                {"fallback_boxes", add_fallback_box},
                {"keys", bn_game_add_key_name},
                {"physics", bn_game_add_physics},
                {"spawnflags", bn_game_add_spawnflags},
                {"absent", bn_game_add_absent},
                {"export", bn_game_add_export},
                {"new", add_template},
                {"models", add_model_rule},
                {"game", NULL},
                {BN_GUESS_SECTION, NULL},
                {PROP_SECTION "CLASS", NULL},
                {DEFAULT_SECTION "KEY", NULL}};

static bool starts_with(const BnIniSection *section, const char *prefix) {
    return g_ascii_strncasecmp(section->name, prefix, strlen(prefix)) == 0;
}

/* Only a guess uses the clues, but a mistake in them is reported whenever the game is loaded. */
static bool check_clues(const BnIni *ini, const BnIniSection *section, GError **error) {
    g_autoptr(GArray) rules = bn_rules_new();
    return bn_rules_add_clues(rules, ini, section, error);
}

static bool add_section(BnGame *game, const BnIni *ini, const BnIniSection *section,
                        GError **error) {
    if (starts_with(section, PROP_SECTION)) return add_prop_class(game, ini, section, error);
    if (starts_with(section, DEFAULT_SECTION)) return add_defaults(game, ini, section, error);
    if (bn_text_is(section->name, BN_GUESS_SECTION)) return check_clues(ini, section, error);
    const char *names[G_N_ELEMENTS(sections) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) names[i] = sections[i].name;
    int index = bn_ini_choose(section->name, names, "section", ini->path, section->line, error);
    if (index < 0) return false;
    if (!sections[index].add)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, section->line,
                             "there is a second [game] section");
    for (unsigned i = 0; i < section->entries->len; i++)
        if (!sections[index].add(game, ini, bn_ini_entry(section, i), error)) return false;
    return true;
}

static bool read_heading(const BnIni *ini, BnGameBase *base, GError **error) {
    static const char *const keys[] = {BN_INI_VERSION_KEY, "base", "ladders", "title", NULL};
    const BnIniSection *section = ini->sections->len ? bn_ini_section(ini, 0) : NULL;
    if (!section || !bn_text_is(section->name, "game") || !bn_ini_find(section, BN_INI_VERSION_KEY))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, section ? section->line : 1,
                             "the file must start with [game] and \"version = %d\"", VERSION);
    if (!bn_ini_check_version(ini, section, VERSION, error)) return false;
    for (unsigned i = 0; i < section->entries->len; i++)
        if (bn_ini_choose_key(ini, bn_ini_entry(section, i), keys, error) < 0) return false;
    const BnIniEntry *entry = bn_ini_find(section, "base");
    if (entry && *entry->value) *base = (BnGameBase){g_strdup(entry->value), entry->line};
    return true;
}

/* Like the rest of [game] this is not inherited, since mods often add ladders. */
static bool read_ladders(BnGame *game, const BnIni *ini, GError **error) {
    static const char *const choices[] = {"true", "false", NULL};
    const BnIniEntry *entry = bn_ini_find(bn_ini_section(ini, 0), "ladders");
    int lacks =
        entry ? bn_ini_choose_value(entry->value, choices, "value", ini->path, entry->line, error)
              : 0;
    if (game->folders->len == 0) game->lacks_ladders = lacks > 0;
    return lacks >= 0;
}

bool bn_game_add_file(BnGame *game, const char *folder, BnGameBase *base, GError **error) {
    g_autofree char *path = g_build_filename(folder, BN_GAME_FILE, NULL);
    g_autoptr(BnIni) ini = bn_ini_read(path, error);
    if (!ini || !read_heading(ini, base, error) || !read_ladders(game, ini, error)) return false;
    for (unsigned i = 1; i < ini->sections->len; i++)
        if (!add_section(game, ini, bn_ini_section(ini, i), error)) return false;
    g_ptr_array_add(game->folders, g_strdup(folder));
    return true;
}
