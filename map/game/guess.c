/* Guesses a map's game. Kinds of clue are tried from the strongest, and the game with the most
 * matches of the first kind that has any wins. */
#include <string.h>

#include "map/game/clues.h"
#include "map/game/game_private.h"
#include "map/game/pattern.h"
#include "map/io/paths.h"

static const char *const clue_phrases[BN_N_CLUES] = {
    "the editor saved it for",     "the map is in a project with", "the map has the class",
    "the map is under the folder", "the map has the texture",      "worldspawn has the key",
    "a folder above it holds",     "the map has the syntax of"};

/* A game that the map may be for, with the rules of its [guess] section. */
typedef struct Candidate {
    char *name;
    GArray *rules; /* BnRule, each with a BnClue */
} Candidate;

typedef struct Guess {
    const BnMap *map;
    GArray *candidates;
    char **folders;      /* above the map */
    GHashTable *classes; /* the first entity of each, by class; NULL until needed */
    char *fault;         /* of the first configuration that could not be read, or NULL */
} Guess;

static bool read_clues(GArray *rules, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, BN_GAME_FILE, NULL);
    g_autoptr(BnIni) ini = bn_ini_read_through(path, BN_GUESS_SECTION, error);
    for (unsigned i = 0; ini && i < ini->sections->len; i++)
        if (bn_text_is(bn_ini_section(ini, i)->name, BN_GUESS_SECTION))
            return bn_rules_add_clues(rules, ini, bn_ini_section(ini, i), error);
    return ini != NULL;
}

static void clear_candidate(void *data) {
    Candidate *candidate = data;
    g_free(candidate->name);
    g_array_unref(candidate->rules);
}

/* A broken configuration must not stop the maps of other games. */
static void find_candidates(Guess *guess) {
    guess->candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(guess->candidates, clear_candidate);
    g_auto(GStrv) folders = bn_game_folders();
    for (char **folder = folders; *folder; folder++) {
        Candidate candidate = {g_path_get_basename(*folder), bn_rules_new()};
        g_autoptr(GError) error = NULL;
        if (!read_clues(candidate.rules, *folder, &error) && !guess->fault)
            guess->fault = g_strdup(error->message);
        g_array_append_val(guess->candidates, candidate);
    }
}

static char *quoted(const char *text) {
    return g_strdup_printf("\"%s\"", text);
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

static GHashTable *first_of_each_class(const BnMap *map) {
    GHashTable *classes = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = map->n_entities - 1; i >= 0; i--)
        g_hash_table_insert(classes, (char *)map->entities[i].classname, (void *)&map->entities[i]);
    return classes;
}

static const BnEntity *find_entity(Guess *guess, const char *pattern) {
    if (!guess->classes) guess->classes = first_of_each_class(guess->map);
    if (!strpbrk(pattern, "*?\\")) return g_hash_table_lookup(guess->classes, pattern);
    const BnEntity *first = NULL;
    GHashTableIter classes;
    g_hash_table_iter_init(&classes, guess->classes);
    for (void *class, *entity; g_hash_table_iter_next(&classes, &class, &entity);)
        if (bn_pattern_matches(pattern, class) && (!first || (BnEntity *)entity < first))
            first = entity;
    return first;
}

static char *find_class(Guess *guess, const BnRule *rule) {
    const BnEntity *entity = find_entity(guess, rule->pattern);
    if (!entity || !bn_key_tests_pass(rule->tests, entity, NULL)) return NULL;
    const BnKey *key = rule->tests ? bn_entity_key(entity, bn_key_tests_key(rule->tests)) : NULL;
    return key ? g_strdup_printf("\"%s\" with %s \"%s\"", entity->classname, key->name, key->value)
               : quoted(entity->classname);
}

static char *find_texture(const BnMap *map, const char *pattern) {
    for (int i = 0; i < map->n_textures; i++)
        if (bn_pattern_matches(pattern, bn_texture_short_name(map->textures[i])))
            return quoted(map->textures[i]);
    return NULL;
}

static char *find_world_key(const BnEntity *world, const BnRule *rule) {
    char *found = NULL;
    for (int i = 0; i < world->n_keys && !found; i++)
        found = as_word(world->keys[i].name, rule->pattern);
    return found;
}

/* What in the map or its folders fits the rule, in quotes, or NULL. */
static char *find_clue(Guess *guess, const BnRule *rule) {
    const BnMap *map = guess->map;
    switch (rule->meaning) {
    case BN_CLUE_EDITOR_NAME: return as_word(map->editor_game, rule->pattern);
    case BN_CLUE_PROJECT_FILE:
    case BN_CLUE_FILE: return find_file(guess, rule->pattern);
    case BN_CLUE_CLASS: return find_class(guess, rule);
    case BN_CLUE_FOLDER: return find_folder(guess, rule->pattern);
    case BN_CLUE_TEXTURE: return find_texture(map, rule->pattern);
    case BN_CLUE_WORLD_KEY: return find_world_key(map->world, rule);
    default: return as_word(bn_dialect_names[map->dialect], rule->pattern);
    }
}

static bool allows(const Candidate *candidate, BnDialect dialect) {
    bool is_restricted = false;
    for (unsigned i = 0; i < candidate->rules->len; i++) {
        const BnRule *rule = &g_array_index(candidate->rules, BnRule, i);
        if (rule->meaning != BN_ALLOWED_DIALECTS) continue;
        if (g_str_equal(rule->pattern, bn_dialect_names[dialect])) return true;
        is_restricted = true;
    }
    return !is_restricted;
}

/* Counts the candidate's clues of this kind that match. `first` receives a description of the
 * first. */
static int count_clues(Guess *guess, const Candidate *candidate, BnClue clue, char **first) {
    if (clue != BN_CLUE_EDITOR_NAME && !allows(candidate, guess->map->dialect)) return 0;
    int count = 0;
    for (unsigned i = 0; i < candidate->rules->len; i++) {
        const BnRule *rule = &g_array_index(candidate->rules, BnRule, i);
        g_autofree char *found = rule->meaning == (int)clue ? find_clue(guess, rule) : NULL;
        if (found && count++ == 0) *first = g_steal_pointer(&found);
    }
    return count;
}

/* Many games share worldspawn keys, so those are ignored once the editor has named a game. A carved
 * map is taken for a specific game only if it names one or its syntax needs one. */
static bool clue_applies(const BnMap *map, BnClue clue) {
    if (clue == BN_CLUE_EDITOR_NAME) return map->editor_game != NULL;
    if (map->carved && map->dialect <= BN_DIALECT_VALVE_220) return false;
    return clue != BN_CLUE_WORLD_KEY || !map->editor_game;
}

/* The game with the most clues of this kind, or NULL if none has any. */
static const char *best_by(Guess *guess, BnClue clue, char **evidence) {
    const char *best = NULL;
    int most = 0;
    for (unsigned i = 0; i < guess->candidates->len; i++) {
        const Candidate *candidate = &g_array_index(guess->candidates, Candidate, i);
        g_autofree char *found = NULL;
        int count = count_clues(guess, candidate, clue, &found);
        if (count <= most) continue;
        most = count;
        best = candidate->name;
        g_free(*evidence);
        *evidence = g_strdup_printf("%s %s", clue_phrases[clue], found);
    }
    return best;
}

static char *why_general(const BnMap *map) {
    if (map->editor_game)
        return g_strdup_printf("there is no configuration for \"%s\"", map->editor_game);
    return g_strdup(map->carved ? "the map is carved" : "the map names no game");
}

BnGame *bn_game_guess(const BnMap *map, GError **error) {
    Guess guess = {.map = map, .folders = bn_folders_above(map->path)};
    find_candidates(&guess);
    const char *name = NULL;
    g_autofree char *why = NULL;
    for (BnClue clue = 0; clue < BN_N_CLUES && !name; clue++)
        if (clue_applies(map, clue)) name = best_by(&guess, clue, &why);
    if (!why) why = why_general(map);
    g_autofree char *evidence =
        g_strconcat(why, guess.fault ? "; passed over " : NULL, guess.fault, NULL);
    BnGame *game = bn_game_load(name ? name : BN_GENERAL_GAME, error);
    if (game) game->evidence = bn_text_to_utf8(evidence);
    g_array_unref(guess.candidates);
    g_strfreev(guess.folders);
    g_clear_pointer(&guess.classes, g_hash_table_unref);
    g_free(guess.fault);
    return game;
}

BnGame *bn_game_for_map(const char *name, const char *game_dir, const BnMap *map, GError **error) {
    BnGame *game = name ? bn_game_load(name, error) : bn_game_guess(map, error);
    if (game) bn_game_read_files(game, map, game_dir);
    return game;
}
