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

BnFloodRules bn_game_flood_rules(const BnGame *game) {
    return game->flood;
}

bool bn_game_may_lie_outside(const BnGame *game, const BnEntity *entity) {
    return bn_game_match_entity(game, BN_RULES_OUTSIDE, entity, false);
}
