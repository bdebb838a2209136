/* What stands in for a prop. */
#pragma once

#include "geom/sheet.h"
#include "map/game/placement.h"
#include "props/model_cache.h"

/* What the entity's nav_shape says, or else its class. Sets `bad_key` if that is no shape. */
BnPropShape bn_prop_shape(const BnEntity *entity, const BnPropClass *prop_class,
                          const BnKey **bad_key);

/* The box that nav_mins and nav_maxs give, or else the game's own keys; empty if there is none. */
BnBox bn_prop_own_box(const BnEntity *entity, const BnPropClass *prop_class, const BnKey **bad_key);

/* A model with no triangles, whose points are kept in `corners`. */
BnModel bn_model_of_box(BnBox box, BnVec3 corners[8]);

/* The model's triangles, placed. Free with g_free. */
BnTriangle *bn_prop_triangles(const BnModel *model, const BnPlacement *placement);

/* The model's own box, placed, if it `oriented`; otherwise the axis-aligned box around the placed
 * model. */
void bn_prop_box(const BnModel *model, const BnPlacement *placement, bool oriented, BnPlane out[6]);
