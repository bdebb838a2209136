/* Says how far an item or a monster falls to the floor as a level starts. */
#pragma once

#include "map/game/game.h"

#define BN_FALL_KEY "nav_fall" /* a distance, or "any" */

/* u. False if the key is bad; `distance` is then Quake's, as it is if there is no key. */
bool bn_max_fall(const BnGame *game, const BnEntity *entity, double *distance);
