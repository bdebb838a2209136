/* Where a start, an item or a monster comes to rest as the level starts. */
#pragma once

#include "map/game/game.h"
#include "navigator/router/router.h"

typedef enum BnSpawnFault { BN_SPAWN_SOUND, BN_SPAWN_STUCK, BN_SPAWN_FALLS_OUT } BnSpawnFault;

typedef struct BnSpawn {
    BnBox box;  /* its own, where it rests */
    BnBox hull; /* what was tested against the solids, where the map has it */
    BnSpawnFault fault;
} BnSpawn;

/* For a point entity. It uses the ground of `router`, whose profile makes no difference. */
BnSpawn bn_find_spawn(const BnGame *game, const BnEntity *entity, const BnRouter *router,
                      BnArena *scratch);

/* The box, moved down on to the highest ground under it if that is at most `max_fall` away. */
BnBox bn_dropped_to_floor(BnBox box, const BnGround *ground, double max_fall);

/* What the player has to touch to pick up an item that has this box. */
BnBox bn_pickup_box(const BnGame *game, const BnEntity *entity, BnBox box);
