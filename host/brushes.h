/* The surfaces of a map's brushes. */
#pragma once

#include "host/level.h"

/* Also gives the level its interior. Both arenas must have `on_failure`. */
void bn_level_add_brushes(BnLevel *level, const BnGame *game, BnArena *scratch);
