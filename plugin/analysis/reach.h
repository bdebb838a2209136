/* Finds a map's start, and its goals: the items, monsters and exits. play/ judges them. */
#pragma once

#include "map/game/contents.h"
#include "navigator/router/router.h"

typedef enum BnGoalKind { BN_GOAL_ITEM, BN_GOAL_MONSTER, BN_GOAL_EXIT } BnGoalKind;

enum { BN_N_GOAL_KINDS = BN_GOAL_EXIT + 1 };

typedef struct BnGoal {
    BnGoalKind kind;
    const BnEntity *entity; /* borrowed from the map */
    BnVec3 at;              /* its origin, or the middle of its brushes */
    BnBox box;              /* what the body has to touch, once it has fallen to the floor */
    bool reachable;
    BnBlocker blocker; /* if it is not */
} BnGoal;

typedef BN_LIST(BnGoal) BnGoals;

/* In the map's order, and none yet reachable. `router` is any for the map's ground. */
BnGoals bn_find_goals(const BnMap *map, const BnGame *game, const BnTextures *textures,
                      const BnRouter *router, BnArena *arena);

/* The player's start, or else the first spare one, such as a deathmatch start; NULL if there is
 * neither. `feet` receives the bottom of the player's box there. */
const BnEntity *bn_find_start(const BnMap *map, const BnGame *game, BnVec3 *feet);

typedef struct BnGoalTally {
    int reached, all;
} BnGoalTally;

const char *bn_goal_kind_name(BnGoalKind kind); /* "item", "monster", "exit" */
