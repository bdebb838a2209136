/* Turns a map's point entities into surfaces to draw: models for props, and markers for the
 * rest. */
#pragma once

#include "host/render/level_private.h"

void bn_level_add_point_entities(BnLevel *level, const BnLevelContext *context);
