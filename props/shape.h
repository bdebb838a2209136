/* The collision shape of a prop: an axis-aligned box, an oriented box, or its model's triangles. */
#pragma once

#include "geom/sheet.h"
#include "map/game/placement.h"
#include "props/model_cache.h"

/* The shape that the entity's nav_shape names, or else its class's default. Sets `bad_key` if the
 * value is not a shape. */
BnPropShape bn_prop_shape(const BnEntity *entity, const BnPropClass *prop_class,
                          const BnKey **bad_key);

/* The box that nav_mins and nav_maxs give, or else the game's own keys; empty if there is none. */
BnBox bn_prop_own_box(const BnEntity *entity, const BnPropClass *prop_class, const BnKey **bad_key);

/* A model with no triangles, whose points are kept in `corners`. */
BnModel bn_model_of_box(BnBox box, BnVec3 corners[8]);

/* The model's triangles in map space. Free with g_free. */
BnTriangle *bn_prop_triangles(const BnModel *model, const BnPlacement *placement);

/* The planes of the prop's box. If `oriented`, it is the model's own box, transformed; otherwise
 * the axis-aligned box around the transformed model. */
void bn_prop_box(const BnModel *model, const BnPlacement *placement, bool oriented, BnPlane out[6]);
