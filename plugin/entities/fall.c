/* Reads an entity's nav_fall, or its game's default for it. */
#include "plugin/entities/fall.h"

#include "map/io/values.h"

/* u. Quake looks no further for a floor. */
static const double default_fall = 256;

bool bn_max_fall(const BnGame *game, const BnEntity *entity, double *distance) {
    const BnKey *key = bn_game_key(game, entity, BN_FALL_KEY);
    *distance = 2 * BN_MAX_COORDINATE;
    if (key && (bn_text_is(key->value, "any") ||
                (bn_parse_number(key->value, distance) && *distance >= 0)))
        return true;
    *distance = default_fall;
    return !key;
}
