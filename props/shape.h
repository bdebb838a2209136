/* The box that stands in for a prop. */
#pragma once

#include "map/placement.h"
#include "props/models.h"

/* The entity's nav_shape if that is neither "aligned", "turned" nor empty; otherwise NULL. */
const BnKey *bn_prop_bad_shape(const BnEntity *entity);

/* Whether the entity's nav_shape, or else its class, asks for a box that turns with the model. */
bool bn_prop_box_turns(const BnEntity *entity, const BnPropClass *prop_class);

/* The model's own box, placed, if it `turns`; otherwise the axis-aligned box around the placed
 * model. */
void bn_prop_box(const BnModel *model, const BnPlacement *placement, bool turns, BnPlane out[6]);
