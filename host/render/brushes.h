/* The surfaces of a map's brushes. */
#pragma once

#include "host/level_work.h"

/* Also gives the level its interior, unless it is a sketch. */
void bn_level_add_brushes(BnLevel *level, const BnLevelWork *work);
