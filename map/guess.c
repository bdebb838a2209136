/* Picks the game whose [guess] section has the strongest clue in a map. */
#include "map/game_private.h"

static bool is_clue(const BnGame *game, BnClue clue, const char *name) {
    g_autofree char *word = g_strdelimit(g_ascii_strdown(name, -1), " ", '_');
    return bn_game_meaning(game, BN_RULES_GUESS, word, BN_CLUE_NONE) == (int)clue;
}

static BnClue note(BnGame *game, BnClue clue, const char *what, const char *name) {
    g_autofree char *shown = bn_text_to_utf8(name);
    game->evidence = g_strdup_printf("%s \"%s\"", what, shown);
    return clue;
}

static BnClue find_clue(BnGame *game, const BnMap *map) {
    if (map->editor_game && is_clue(game, BN_CLUE_EDITOR_NAME, map->editor_game))
        return note(game, BN_CLUE_EDITOR_NAME, "the editor saved it for", map->editor_game);
    /* Lesser clues do not overrule what the map says of itself. */
    if (map->editor_game || map->carved) return BN_CLUE_NONE;
    for (int i = 0; i < map->n_entities; i++)
        if (is_clue(game, BN_CLUE_CLASS, map->entities[i].classname))
            return note(game, BN_CLUE_CLASS, "the map has the class", map->entities[i].classname);
    for (int i = 0; i < map->world->n_keys; i++)
        if (is_clue(game, BN_CLUE_WORLD_KEY, map->world->keys[i].name))
            return note(game, BN_CLUE_WORLD_KEY, "worldspawn has the key",
                        map->world->keys[i].name);
    return BN_CLUE_NONE;
}

static BnGame *load_general(const BnMap *map, GError **error) {
    BnGame *game = bn_game_load(BN_GENERAL_GAME, error);
    if (!game) return NULL;
    if (map->editor_game)
        note(game, BN_CLUE_NONE, "there is no configuration for", map->editor_game);
    else
        game->evidence = g_strdup(map->carved ? "the map is carved" : "the map names no game");
    return game;
}

BnGame *bn_game_guess(const BnMap *map, GError **error) {
    g_auto(GStrv) names = bn_game_names();
    g_autoptr(BnGame) best = NULL;
    BnClue best_clue = BN_CLUE_NONE;
    for (char **name = names; *name; name++) {
        g_autoptr(BnGame) game = bn_game_load(*name, error);
        if (!game) return NULL;
        BnClue clue = find_clue(game, map);
        if (clue >= best_clue) continue;
        best_clue = clue;
        g_clear_pointer(&best, bn_game_unref);
        best = g_steal_pointer(&game);
    }
    return best ? g_steal_pointer(&best) : load_general(map, error);
}
