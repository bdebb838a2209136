/* The trail of a leak. */
#pragma once

#include "plugin/build.h"
#include "ui/overlay/draw_list.h"

/* The way from an entity to the hole, if the map leaks. */
void bn_draw_leak_trails(BnDrawList *draw_list, const BnBuild *build);
