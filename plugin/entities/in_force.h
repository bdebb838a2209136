/* Says which role, shape and travel cost hold for an entity that does not set them, and why. */
#pragma once

#include "map/game/variants.h"
#include "props/model_cache.h"
#include "props/role.h"

typedef struct BnInForceInput {
    const BnMap *map;
    const BnGame *game;
    BnVariants variants; /* those that are being built */
    BnModelCache *models;
    BnVfs *files;
} BnInForceInput;

typedef struct BnInForce {
    char *value;  /* as the key would have it, or NULL if no value of the key means the same */
    char *source; /* whole sentences, in UTF-8 */
} BnInForce;

void bn_in_force_clear(BnInForce *in_force);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnInForce, bn_in_force_clear)

/* Of a prop or a brush entity. */
BnInForce bn_role_in_force(const BnInForceInput *input, const BnEntity *entity);
BnInForce bn_shape_in_force(const BnInForceInput *input, const BnEntity *prop);
BnInForce bn_travel_cost_in_force(const BnInForceInput *input, const BnEntity *room);

/* The role of a model that q3map2 makes part of the brush entity of this name. It drops the model
 * if there is none. */
BnRole bn_role_in_parent(const BnMap *map, const BnGame *game, const char *name);
