/* Turns a map's brushes into surfaces to draw. */
#pragma once

#include "host/render/level_private.h"

/* Adds the surfaces. Also builds the level's `interior`, unless the level is a subset. */
void bn_level_add_brushes(BnLevel *level, const BnLevelContext *context);
