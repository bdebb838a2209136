/* Guesses a map's game by weighted evidence: each clue of a game that the map matches adds to that
 * game's score, and the highest score wins. */
#include <string.h>

#include "map/game/clues.h"
#include "map/game/game_private.h"
#include "map/game/pattern.h"
#include "map/io/paths.h"

/* The first two outweigh any number of the others. One class outweighs a folder, since a map may be
 * kept anywhere, and anything outweighs the syntax, which is the editor's choice. */
static const struct {
    double weight;
    const char *phrase;
} clues[BN_N_CLUES] = {
    [BN_CLUE_EDITOR_NAME] = {1e8, "the editor saved it for"},
    [BN_CLUE_PROJECT_FILE] = {1e5, "the map is in a project with"},
    [BN_CLUE_CLASS] = {30, "the map has the class"},
    [BN_CLUE_FOLDER] = {24, "the map is under the folder"},
    [BN_CLUE_TEXTURE] = {22, "the map has the texture"},
    [BN_CLUE_KEY] = {20, "the map has the key"},
    [BN_CLUE_WORLD_KEY] = {16, "worldspawn has the key"},
    [BN_CLUE_FILE] = {14, "a folder above it holds"},
    [BN_CLUE_SHARED_CLASS] = {4, "the map has the class"},
    [BN_CLUE_SHARED_TEXTURE] = {4, "the map has the texture"},
    [BN_CLUE_SHARED_KEY] = {4, "the map has the key"},
    [BN_CLUE_DIALECT] = {1, "the map has the syntax of"},
};

/* The score that sets a game apart from the general one, or from its base. Any clue that is not
 * shared reaches it. */
enum { CONVINCING = 13 };

enum { MAX_QUOTED_CHARACTERS = 40 };

/* A game that the map may be for. */
typedef struct Candidate {
    char *name, *base; /* `base` may be NULL */
    GArray *rules;     /* BnRule, each with a BnClue */
    double score;      /* of its own clues */
    BnClue strongest;  /* of those that match, or BN_N_CLUES */
    char *found;       /* what matches that one */
} Candidate;

typedef struct Guess {
    const BnMap *map;
    GArray *candidates;
    char **folders;     /* above the map */
    GPtrArray *classes; /* each once, in the map's order */
    GPtrArray *keys;    /* likewise, the names of keys that have a value */
    bool has_default;   /* some game is the default for the map's dialect */
    char *fault;        /* of the first configuration that could not be read, or NULL */
} Guess;

/* ---- Candidates ---- */

static char *base_named_in(const BnIniSection *section) {
    for (unsigned i = 0; i < section->entries->len; i++)
        if (bn_text_is(bn_ini_entry(section, i)->key, "base"))
            return g_strdup(bn_ini_entry(section, i)->value);
    return NULL;
}

static bool read_clues(Candidate *candidate, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, BN_GAME_FILE, NULL);
    g_autoptr(BnIni) ini = bn_ini_read_through(path, BN_GUESS_SECTION, error);
    for (unsigned i = 0; ini && i < ini->sections->len; i++) {
        const BnIniSection *section = bn_ini_section(ini, i);
        if (bn_text_is(section->name, BN_GUESS_SECTION))
            return bn_rules_add_clues(candidate->rules, ini, section, error);
        if (bn_text_is(section->name, "game") && !candidate->base)
            candidate->base = base_named_in(section);
    }
    return ini != NULL;
}

static void clear_candidate(void *data) {
    Candidate *candidate = data;
    g_free(candidate->name);
    g_free(candidate->base);
    g_free(candidate->found);
    g_array_unref(candidate->rules);
}

/* A broken configuration must not stop the maps of other games. */
static void find_candidates(Guess *guess) {
    guess->candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(guess->candidates, clear_candidate);
    g_auto(GStrv) folders = bn_game_folders();
    for (char **folder = folders; *folder; folder++) {
        Candidate candidate = {
            .name = g_path_get_basename(*folder), .rules = bn_rules_new(), .strongest = BN_N_CLUES};
        g_autoptr(GError) error = NULL;
        if (!read_clues(&candidate, *folder, &error) && !guess->fault)
            guess->fault = g_strdup(error->message);
        g_array_append_val(guess->candidates, candidate);
    }
}

/* ---- Finding a clue ---- */

/* A long text keeps its end, which in a path is the file's name. */
static char *quoted(const char *bytes) {
    g_autofree char *text = bn_text_to_utf8(bytes);
    long excess = g_utf8_strlen(text, -1) - MAX_QUOTED_CHARACTERS;
    if (excess <= 0) return g_strdup_printf("\"%s\"", text);
    return g_strdup_printf("\"...%s\"", g_utf8_offset_to_pointer(text, excess + 3));
}

static void list_names(Guess *guess) {
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    guess->classes = g_ptr_array_new();
    guess->keys = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < guess->map->n_entities; i++) {
        const BnEntity *entity = &guess->map->entities[i];
        if (g_hash_table_add(classes, (char *)entity->classname))
            g_ptr_array_add(guess->classes, (char *)entity->classname);
        for (int k = 0; k < entity->n_keys; k++)
            if (*entity->keys[k].value && g_hash_table_add(keys, (char *)entity->keys[k].name))
                g_ptr_array_add(guess->keys, g_ascii_strdown(entity->keys[k].name, -1));
    }
}

static char *find_name(const GPtrArray *names, const char *pattern) {
    for (unsigned i = 0; i < names->len; i++)
        if (bn_pattern_matches(pattern, names->pdata[i])) return quoted(names->pdata[i]);
    return NULL;
}

static char *find_file(const Guess *guess, const char *name) {
    for (char **folder = guess->folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) return quoted(name);
    }
    return NULL;
}

static char *as_word(const char *name, const char *pattern) {
    g_autofree char *word = g_strdelimit(g_ascii_strdown(name, -1), " ", '_');
    return bn_pattern_matches(pattern, word) ? quoted(name) : NULL;
}

static char *find_folder(const Guess *guess, const char *pattern) {
    char *found = NULL;
    for (char **folder = guess->folders; *folder && !found; folder++) {
        g_autofree char *name = g_path_get_basename(*folder);
        found = as_word(name, pattern);
    }
    return found;
}

/* Of a list, such as that of WADs, only the item that passes the tests. */
static char *quoted_value(const BnKey *key, const BnKeyTest *tests) {
    g_auto(GStrv) items = g_strsplit(key->value, ";", -1);
    for (char **item = items; *item; item++) {
        BnKey part = {.name = key->name, .value = *item};
        if (bn_key_tests_pass(tests, &(BnEntity){.keys = &part, .n_keys = 1}, NULL))
            return quoted(*item);
    }
    return quoted(key->value);
}

static char *find_class(const Guess *guess, const BnRule *rule) {
    g_autofree char *any = find_name(guess->classes, rule->pattern);
    if (!any || !rule->tests) return g_steal_pointer(&any);
    for (int i = 0; i < guess->map->n_entities; i++) {
        const BnEntity *entity = &guess->map->entities[i];
        if (!bn_pattern_matches(rule->pattern, entity->classname) ||
            !bn_key_tests_pass(rule->tests, entity, NULL))
            continue;
        const BnKey *key = bn_entity_key(entity, bn_key_tests_key(rule->tests));
        if (!key) return quoted(entity->classname);
        g_autofree char *class = quoted(entity->classname);
        g_autofree char *value = quoted_value(key, rule->tests);
        return g_strdup_printf("%s with %s %s", class, key->name, value);
    }
    return NULL;
}

static char *find_texture(const BnMap *map, const char *pattern) {
    for (int i = 0; i < map->n_textures; i++)
        if (bn_pattern_matches(pattern, bn_texture_short_name(map->textures[i])))
            return quoted(map->textures[i]);
    return NULL;
}

static char *find_world_key(const BnEntity *world, const char *pattern) {
    char *found = NULL;
    for (int i = 0; i < world->n_keys && !found; i++) found = as_word(world->keys[i].name, pattern);
    return found;
}

/* What in the map or its folders fits the rule, in quotes, or NULL. */
static char *find_clue(const Guess *guess, const BnRule *rule) {
    const BnMap *map = guess->map;
    switch (rule->meaning) {
    case BN_CLUE_EDITOR_NAME:
        return map->editor_game ? as_word(map->editor_game, rule->pattern) : NULL;
    case BN_CLUE_PROJECT_FILE:
    case BN_CLUE_FILE: return find_file(guess, rule->pattern);
    case BN_CLUE_CLASS:
    case BN_CLUE_SHARED_CLASS: return find_class(guess, rule);
    case BN_CLUE_FOLDER: return find_folder(guess, rule->pattern);
    case BN_CLUE_TEXTURE:
    case BN_CLUE_SHARED_TEXTURE: return find_texture(map, rule->pattern);
    case BN_CLUE_KEY:
    case BN_CLUE_SHARED_KEY: return find_name(guess->keys, rule->pattern);
    case BN_CLUE_WORLD_KEY: return find_world_key(map->world, rule->pattern);
    default: return as_word(bn_dialect_names[map->dialect], rule->pattern);
    }
}

/* ---- Scores ---- */

/* What the map's dialect multiplies the weight of the candidate's clues by. Editors save any game
 * in any of Quake's syntaxes. But VMF and Doom 3's syntax each belong to one engine, whose games
 * reuse the class names of older ones. */
static double dialect_factor(const Candidate *candidate, BnDialect dialect) {
    bool is_restricted = false, reads_maps = false;
    for (unsigned i = 0; i < candidate->rules->len; i++) {
        const BnRule *rule = &g_array_index(candidate->rules, BnRule, i);
        if (rule->meaning != BN_USUAL_DIALECTS) continue;
        if (g_str_equal(rule->pattern, bn_dialect_names[dialect])) return 1;
        is_restricted = true;
        reads_maps |= !g_str_equal(rule->pattern, bn_dialect_names[BN_DIALECT_VMF]);
    }
    if (!is_restricted) return 1;
    return reads_maps && dialect <= BN_DIALECT_QUAKE_3 ? 0.5 : 0;
}

/* A carved map is taken for a specific game only if it names one or its syntax needs one. Many
 * games share worldspawn keys, so those say less once the editor has named a game. */
static double weight_of(const BnMap *map, BnClue clue, double factor) {
    if (clue == BN_CLUE_EDITOR_NAME) return clues[clue].weight;
    if (map->carved && map->dialect <= BN_DIALECT_VALVE_220) return 0;
    return clues[clue].weight * factor * (clue == BN_CLUE_WORLD_KEY && map->editor_game ? 0.5 : 1);
}

/* A map has one name and one place, however many patterns say so. */
static bool counts_once(BnClue clue) {
    return clue <= BN_CLUE_PROJECT_FILE || clue == BN_CLUE_FOLDER || clue == BN_CLUE_FILE;
}

static void score(Guess *guess, Candidate *candidate) {
    double factor = dialect_factor(candidate, guess->map->dialect);
    bool has_counted[BN_N_CLUES] = {0};
    for (unsigned i = 0; i < candidate->rules->len; i++) {
        const BnRule *rule = &g_array_index(candidate->rules, BnRule, i);
        if (rule->meaning == BN_USUAL_DIALECTS) continue;
        BnClue clue = (BnClue)rule->meaning;
        double weight = has_counted[clue] ? 0 : weight_of(guess->map, clue, factor);
        g_autofree char *found = weight > 0 ? find_clue(guess, rule) : NULL;
        if (!found) continue;
        candidate->score += weight;
        has_counted[clue] = counts_once(clue);
        guess->has_default |= clue == BN_CLUE_DIALECT;
        if (clue >= candidate->strongest) continue;
        candidate->strongest = clue;
        g_free(candidate->found);
        candidate->found = g_steal_pointer(&found);
    }
}

/* The first candidate of that name that is not in `chain`, as when a game is loaded. */
static Candidate *base_of(const Guess *guess, const Candidate *candidate, GPtrArray *chain) {
    for (unsigned i = 0; candidate->base && i < guess->candidates->len; i++) {
        Candidate *other = &g_array_index(guess->candidates, Candidate, i);
        if (g_ascii_strcasecmp(other->name, candidate->base) == 0 &&
            !g_ptr_array_find(chain, other, NULL))
            return other;
    }
    return NULL;
}

/* A mod's maps are full of its base's classes. They count for the mod too, once it has convincing
 * clues of its own. */
static double total_score(const Guess *guess, Candidate *candidate) {
    if (candidate->score < CONVINCING) return candidate->score;
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    double total = 0;
    for (; candidate; candidate = base_of(guess, candidate, chain)) {
        g_ptr_array_add(chain, candidate);
        total += candidate->score;
    }
    return total;
}

/* NULL if the general game is as good as any. Of equals the first wins, which is the user's. */
static const Candidate *best_candidate(Guess *guess) {
    for (unsigned i = 0; i < guess->candidates->len; i++)
        score(guess, &g_array_index(guess->candidates, Candidate, i));
    const Candidate *best = NULL;
    double most = 0;
    for (unsigned i = 0; i < guess->candidates->len; i++) {
        Candidate *candidate = &g_array_index(guess->candidates, Candidate, i);
        double total = total_score(guess, candidate);
        if (total <= most) continue;
        most = total;
        best = candidate;
    }
    return most >= CONVINCING || guess->has_default ? best : NULL;
}

static char *why_general(const BnMap *map) {
    if (!map->editor_game)
        return g_strdup(map->carved ? "the map is carved" : "the map names no game");
    g_autofree char *name = quoted(map->editor_game);
    return g_strconcat("there is no configuration for ", name, NULL);
}

/* A map may have come from a machine with other games, so a failure is only noted in `fault`. */
static BnGame *game_named_by(const BnMap *map, char **fault) {
    const char *stored = bn_entity_value(map->world, BN_GAME_KEY);
    if (!stored || !*stored) return NULL;
    g_autofree char *folder = g_path_get_dirname(map->path);
    g_autofree char *name = bn_game_name_from_stored(stored, folder);
    g_autoptr(GError) error = NULL;
    BnGame *game = bn_game_load(name, &error);
    if (game)
        game->evidence = g_strdup("worldspawn's \"" BN_GAME_KEY "\" names it");
    else
        *fault = g_strconcat(BN_GAME_KEY ": ", error->message, NULL);
    return game;
}

BnGame *bn_game_guess(const BnMap *map, GError **error) {
    Guess guess = {.map = map};
    BnGame *named = game_named_by(map, &guess.fault);
    if (named) return named;
    guess.folders = bn_folders_above(map->path);
    find_candidates(&guess);
    list_names(&guess);
    const Candidate *best = best_candidate(&guess);
    g_autofree char *why = best ? g_strconcat(clues[best->strongest].phrase, " ", best->found, NULL)
                                : why_general(map);
    g_autofree char *evidence =
        g_strconcat(why, guess.fault ? "; passed over " : NULL, guess.fault, NULL);
    BnGame *game = bn_game_load(best ? best->name : BN_GENERAL_GAME, error);
    if (game) game->evidence = bn_text_to_utf8(evidence);
    g_array_unref(guess.candidates);
    g_strfreev(guess.folders);
    g_ptr_array_unref(guess.classes);
    g_ptr_array_unref(guess.keys);
    g_free(guess.fault);
    return game;
}

BnGame *bn_game_for_map(const char *name, const char *game_dir, const BnMap *map, GError **error) {
    BnGame *game = name ? bn_game_load(name, error) : bn_game_guess(map, error);
    if (game) bn_game_read_files(game, map, game_dir);
    return game;
}

/* No clue depends on a brush's shape or on where an entity stands. */
bool bn_game_still_suits(const BnGame *game, const char *name, const BnMap *earlier,
                         const BnMap *map) {
    if (!bn_maps_have_same_header(earlier, map)) return false;
    if (name || bn_maps_have_same_keys(earlier, map)) return true;
    g_autoptr(BnGame) guessed = bn_game_guess(map, NULL);
    return guessed && g_str_equal(guessed->name, game->name);
}
