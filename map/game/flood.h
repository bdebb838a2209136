/* Where a game's map compiler starts the flood fill that tells the inside of a level from the void.
 */
#pragma once

#include "map/game/game.h"

typedef struct BnFloodRules {
    double lift; /* u above an entity's origin, so that one which rests on a floor is in the air */
    bool from_zero_if_alone; /* an entity at 0 0 0 counts in a map where no other does */
} BnFloodRules;

BnFloodRules bn_game_flood_rules(const BnGame *game);

/* Whether the compiler lets this entity lie in the void without calling it a leak. */
bool bn_game_may_lie_outside(const BnGame *game, const BnEntity *entity);
