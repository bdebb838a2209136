/* The variants that a map is made for, and the player in each. */
#pragma once

#include "play/search/player.h"

typedef BN_LIST(const BnEntity *) BnEntities;

typedef struct BnPlayers {
    BnPlayContext *context;
    BnWorlds *worlds;
    BnMonsters *monsters;
    /* Those that are judged: the ones that the settings choose, or else the map's own. */
    BnVariants variants;
    BnVariants own_variants;
    int chief;                        /* of those, the one that a walkthrough and a fill are for */
    BnPlayer *players[BN_N_VARIANTS]; /* NULL until needed */
} BnPlayers;

/* It lives in the context's arena. */
BnPlayers *bn_players_new(BnPlayContext *context);

/* The chief first, and then the others of `variants`. Returns how many. */
int bn_list_variants(const BnPlayers *players, BnVariants variants, int list[BN_N_VARIANTS]);

/* At plain effort, and at the variant's first start; or at 0,0,0 if there is none. */
const BnPlayer *bn_player_in(BnPlayers *players, int variant);

/* Where a player may appear in a variant. Failing any of its own, any start. */
BnEntities bn_starts_in(BnPlayContext *context, int variant);

BnVec3 bn_start_feet(const BnPlayContext *context, const BnEntity *start);

/* Whether the variant is played to an exit. */
static inline bool bn_variant_has_end(int variant) {
    return bn_variant_mode(variant) <= BN_MODE_COOP;
}
