/* Makes one view's ground, stage by stage. */
#pragma once

#include "navigator/things.h"
#include "navigator/tile.h"

/* `tiles` needs all above its `before`. The crew tells whether it failed. */
void bn_view_measure(BnTiles tiles, const BnThings *things, BnCrew *crew, double share);
