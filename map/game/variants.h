/* A variant is one way to play a level: a mode and, where the mode has them, a skill. An entity may
 * be left out of some. */
#pragma once

#include "map/game/game.h"

typedef enum BnSkill { BN_SKILL_ANY, BN_SKILL_EASY, BN_SKILL_NORMAL, BN_SKILL_HARD } BnSkill;

typedef enum BnMode {
    BN_MODE_ANY,
    BN_MODE_SINGLE,
    BN_MODE_COOP,
    BN_MODE_DEATHMATCH,
    BN_MODE_TEAM
} BnMode;

/* Indexed by those, and ending with NULL. */
extern const char *const bn_skill_names[], *const bn_mode_names[];

/* Variants 0 to 2 are the skills of the single-player game, and 3 to 5 those of co-op. Deathmatch
 * and team play follow. */
enum { BN_N_VARIANTS = 8, BN_ALL_VARIANTS = (1 << BN_N_VARIANTS) - 1 };

typedef unsigned BnVariants; /* a bit for each */

/* Only the modes that have skills have a variant with any one skill. */
BnVariants bn_variants_of(BnMode mode, BnSkill skill);

BnMode bn_variant_mode(int variant);
BnSkill bn_variant_skill(int variant); /* "any" in a mode without skills */

/* Those in which the entity exists. */
BnVariants bn_game_variants(const BnGame *game, const BnEntity *entity);
