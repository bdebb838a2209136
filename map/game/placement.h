/* The transform that a prop's keys give its model. */
#pragma once

#include "geom/pose.h"
#include "map/frame.h"
#include "map/game/game.h"

/* A flag of worldspawn: prop_model is placed as in a carved map, whatever editor saved it. */
#define BN_PLAIN_PROPS_KEY "nav_plain_props"

/* Special values of "angle", which mean straight up and straight down. */
enum { BN_ANGLE_UP = -1, BN_ANGLE_DOWN = -2 };

/* Scale, then roll about X, pitch about Y, yaw about Z, and then the move to the origin. Nine
 * numbers in place of the angles are the three axes, as in Doom 3. */
typedef struct BnPlacement {
    const char *model; /* as the entity names it, or NULL */
    BnVec3 scale;
    BnVec3 axes[3]; /* the model's X, Y and Z in the map, of length 1 */
    BnVec3 origin;
    const BnKey *bad_key; /* a scale or angle that is not a number and was ignored, or NULL */
    const char *expected; /* what that key should hold */
} BnPlacement;

/* The class with all that its game adds, and that the editor adds which saved the map. `map` may be
 * NULL. The result borrows from `prop_class`. */
BnPropClass bn_prop_class_in_map(const BnGame *game, const BnMap *map,
                                 const BnPropClass *prop_class);

/* For what the entity's keys describe, in map units: its own box, or a plugin's shape. */
BnPlacement bn_placement_of(const BnEntity *entity, const BnPropClass *prop_class);

/* For a model as our reader gives it, with the axes and the unit that the class has for it. */
BnPlacement bn_placement_of_model(const BnEntity *entity, const BnPropClass *prop_class,
                                  BnModelFormat format);

/* As bn_placement_of, with the keys that its game gives it too, and no `bad_key`. */
BnPlacement bn_game_placement(const BnGame *game, const BnEntity *entity,
                              const BnPropClass *prop_class);

/* The box that an entity's keys give in its model's space: two corners, or a size that stands on
 * the origin. Empty if there is none; `bad_key` is then set if a key is at fault. */
BnBox bn_entity_own_box(const BnEntity *entity, char *const *mins_keys, char *const *maxs_keys,
                        char *const *size_keys, const BnKey **bad_key);

/* The first key among `names`, which may be NULL, that the entity has and that is not blank. */
const BnKey *bn_entity_first_key(const BnEntity *entity, char *const *names);

/* From the model's space, with Z up, into the map's. */
BnVec3 bn_placement_apply(const BnPlacement *placement, BnVec3 point);

/* The planes of a box in the model's space, once it is placed. */
void bn_placement_box_planes(const BnPlacement *placement, BnBox box, BnPlane out[6]);

bool bn_placement_mirrors(const BnPlacement *placement);

/* Whether it is scaled to zero along any axis. */
bool bn_placement_is_flat(const BnPlacement *placement);
