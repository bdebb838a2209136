/* The trail that shows where a map leaks into the void. */
#pragma once

#include "plugin/build/build.h"
#include "ui/overlay/draw_list.h"

/* Draws the path from an entity to the hole, if the map leaks. */
void bn_draw_leak_trails(BnDrawList *draw_list, const BnBuild *build);
