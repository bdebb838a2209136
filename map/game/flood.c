/* Reads the [flood] section of game.ini, and says which entities a flood fill starts from. */
#include "map/game/flood.h"

#include "map/game/game_private.h"

static bool set_lift(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    enum { MAX_LIFT = 64 };
    double lift = 0;
    if (!bn_parse_number(entry->value, &lift) || lift < 0 || lift > MAX_LIFT)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, entry->line,
                             "lift is \"%s\", but must be a number from 0 to %d", entry->value,
                             MAX_LIFT);
    if (!game->has_flood_lift) game->flood.lift = lift;
    game->has_flood_lift = true;
    return true;
}

static bool set_from_zero(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const choices[] = {[false] = "never", [true] = "if_alone", NULL};
    int choice = bn_ini_choose_value(entry->value, choices, "value", ini->path, entry->line, error);
    if (choice < 0) return false;
    if (!game->has_flood_zero) game->flood.from_zero_if_alone = choice;
    game->has_flood_zero = true;
    return true;
}

bool bn_game_add_flood(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const keys[] = {"lift", "from_zero", NULL};
    static BnAddEntry *const setters[] = {set_lift, set_from_zero};
    int key = bn_ini_choose_key(ini, entry, keys, error);
    return key >= 0 && setters[key](game, ini, entry, error);
}

bool bn_game_floods_from(const BnGame *game, const BnEntity *entity) {
    return entity->has_origin && !entity->n_brushes &&
           !g_str_equal(entity->classname, "worldspawn") &&
           !bn_game_match_entity(game, BN_RULES_OUTSIDE, entity, false);
}

/* Compilers take an origin of exactly 0 0 0 for no origin at all. */
GArray *bn_game_flood_seeds(const BnGame *game, const BnMap *map, BnEntityFilter *counts,
                            const void *user) {
    GArray *seeds = g_array_new(FALSE, FALSE, sizeof(BnFloodSeed));
    BnFloodSeed at_zero = {0};
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (entity->omitted || !(counts ? counts(entity, user) : bn_game_floods_from(game, entity)))
            continue;
        BnFloodSeed seed = {entity, bn_add3(entity->origin, (BnVec3){0, 0, game->flood.lift})};
        if (bn_length3(entity->origin) > 0)
            g_array_append_val(seeds, seed);
        else if (!at_zero.entity)
            at_zero = seed;
    }
    if (!seeds->len && at_zero.entity && game->flood.from_zero_if_alone)
        g_array_append_val(seeds, at_zero);
    return seeds;
}
