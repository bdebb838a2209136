/* Whether rocket jumps get the player somewhere. A navmesh with all such links would take longer
 * than all else together, so they are only looked for backward from the goal. */
#pragma once

#include "play/world/worlds.h"

bool bn_rocket_jumps_reach(BnView *view, const BnComponent *from, BnBox goal);
