/* Where a monster can get to, by its own class's profile and from where it stands. */
#pragma once

#include "play/world/worlds.h"

typedef BN_LIST(BnVec3) BnPoints;

typedef struct BnRoaming {
    BnPoints places;   /* its feet at samples of all that it gets to */
    BnPoints arrivals; /* where teleporters and pushes put it down */
} BnRoaming;

typedef struct BnMonsters BnMonsters;

/* Reads the game's own profiles, whichever the settings name. */
BnMonsters *bn_monsters_new(BnWorlds *worlds);

/* `box` is where it stands, and `view` gives the world. The answer is kept, and is the same for
 * monsters that share their ground. */
const BnRoaming *bn_monster_roaming(BnMonsters *monsters, const BnLevel *level, const BnView *view,
                                    const BnEntity *monster, BnBox box);

/* Where the teleporters that the box touches send a monster. */
BnPoints bn_teleports_of(const BnView *view, BnBox box);

BnLocomotion bn_locomotion_of(const BnPlayContext *context, const BnEntity *monster);
