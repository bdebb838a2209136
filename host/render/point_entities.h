/* Turns a map's point entities into surfaces to draw: models for props, and markers for the
 * rest. */
#pragma once

#include "host/render/level_private.h"

static inline bool bn_is_point_entity(const BnEntity *entity) {
    return entity->has_origin && entity->n_brushes == 0 && !entity->omitted;
}

void bn_level_add_point_entities(BnLevel *level, const BnLevelWork *work);
