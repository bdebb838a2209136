/* Decides which entities get an icon on the screen, and how large. */
#pragma once

#include "host/render/picking.h"

/* Replaces what `icons` holds with a BnIcon for each, the most important first. */
void bn_icons_lay_out(const BnLevel *level, const BnCamera *camera, BnPickFilter filter,
                      GArray *icons);
