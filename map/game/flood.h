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

typedef bool BnEntityFilter(const BnEntity *entity, const void *user);

/* An array of BnFloodSeed, from the entities that `counts` accepts, or from all if it is NULL. */
GArray *bn_game_flood_seeds(const BnGame *game, const BnMap *map, BnEntityFilter *counts,
                            const void *user);
