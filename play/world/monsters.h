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

typedef struct BnMonster {
    const BnEntity *entity;
    BnBox box; /* where it stands */
    const BnLevel *level;
    const BnVariable *state; /* NULL if the order of events is not followed */
} BnMonster;

/* The answer is kept, and is the same for monsters that share their ground. */
const BnRoaming *bn_monster_roaming(BnMonsters *monsters, const BnMonster *monster);

/* Where the teleporters that it touches send it. */
BnPoints bn_teleports_of(const BnWorlds *worlds, const BnMonster *monster);

BnLocomotion bn_locomotion_of(const BnPlayContext *context, const BnEntity *monster);
