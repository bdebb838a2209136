/* The player in one variant of a level: where it starts, its body in each state, and from where it
 * can set off each node. */
#pragma once

#include "play/world/monsters.h"
#include "play/world/sight.h"

/* How much is allowed for. Each takes longer to work out than the one before, and takes it in. */
typedef enum BnEffort {
    BN_EFFORT_PLAIN,
    BN_EFFORT_AIDED, /* pickups change the body, and monsters are shot wherever they can get to */
    BN_EFFORT_PRICED /* it goes through slime, if its profile has that price */
} BnEffort;

typedef struct BnNodePlace BnNodePlace;

typedef struct BnPlayer {
    BnPlayContext *context;
    BnWorlds *worlds;
    BnMonsters *monsters;
    const BnLevel *level;
    const BnVariable *first_state;
    BnVec3 start; /* its feet */
    BnEffort effort;
    const BnProfile *body; /* NULL, or its profile as it is, whatever the effort and the state */
    BnNodePlace *places;   /* for each node */
    const bool *is_lossy;  /* likewise; see losses.h */
    const bool *is_stood_on, *moves_harmlessly;
    BnBoxes goals; /* for a promise: what it goes to in place of an exit */
} BnPlayer;

/* It lives in the context's arena, and may be copied. */
BnPlayer bn_player_new(BnWorlds *worlds, BnMonsters *monsters, const BnLevel *level, BnVec3 start);

/* Where `state` is NULL, the order of events is not followed and it has every pickup. */
BnView *bn_player_view(const BnPlayer *player, const BnVariable *state);

BnProfile bn_player_body(const BnPlayer *player, const BnVariable *state);

/* Whether its effort allows for anything in this level that the one before does not. */
bool bn_effort_matters(const BnPlayer *player);

/* Changes a profile as a pickup does. */
void bn_apply_body(BnPlayContext *context, const BnLogicNode *pickup, BnProfile *profile);

/* A way to set a node off. */
typedef struct BnSpot {
    BnTouch touch;
    const BnVantage *vantage; /* of a shot, or NULL */
    bool has_monster_moved;
} BnSpot;

typedef BN_LIST(BnSpot) BnSpots;

typedef struct BnSpotQuery {
    int node;
    const BnVariable *state; /* may be NULL, as above */
    BnView *view;
    const BnComponent *from;
    bool wants_any; /* one is enough, if it is within that component */
} BnSpotQuery;

/* Those that start where the component leads to. They live in `arena`. */
BnSpots bn_find_spots(const BnPlayer *player, const BnSpotQuery *query, BnArena *arena);

/* Where an item or a monster rests as the level starts. */
BnBox bn_resting_box(const BnPlayer *player, int node);

/* Whether one of a mover's brushes, moved by `offset`, has its top under the box. */
bool bn_rests_on(BnBox box, const BnEntity *mover, BnVec3 offset);
