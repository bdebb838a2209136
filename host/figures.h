/* The surfaces of a map's point entities: models for props, and markers for the rest. */
#pragma once

#include "host/level.h"

static inline bool bn_entity_is_figure(const BnEntity *entity) {
    return entity->has_origin && entity->n_brushes == 0 && !entity->omitted;
}

/* Both arenas must have `on_failure`. */
void bn_level_add_figures(BnLevel *level, const BnGame *game, BnModelReader *read_model, void *user,
                          BnArena *scratch);
