/* Where a game's map compiler starts the flood fill that tells the inside of a level from the void.
 */
#pragma once

#include "map/game/game.h"

typedef struct BnFloodRules {
    double lift; /* u above an entity's origin, so that one which rests on a floor is in the air */
    bool from_zero_if_alone; /* an entity at 0 0 0 counts in a map where no other does */
} BnFloodRules;

typedef struct BnFloodSeed {
    const BnEntity *entity;
    BnVec3 at;
} BnFloodSeed;

/* Whether the fill starts from it, unless it is omitted. */
bool bn_game_floods_from(const BnGame *game, const BnEntity *entity);

/* An array of BnFloodSeed. `counts`, unless NULL, is asked in place of bn_game_floods_from, and
 * accepts no more than that. */
GArray *bn_game_flood_seeds(const BnGame *game, const BnMap *map, BnEntityFilter *counts,
                            const void *user);
