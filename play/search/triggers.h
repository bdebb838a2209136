/* The search takes every event as a choice, but a trigger that spans the way is set off whether the
 * player wants it or not. This tells which triggers some steps cannot be played without. */
#pragma once

#include "play/search/position.h"

/* The nodes of the triggers that the steps pass, and that can still be set off after them. */
BnInts bn_triggers_passed(const BnPlayer *player, const BnPosition *end);

/* Whether the same steps can lead to the same ground without touching any of those triggers. It is
 * tried in worlds where they are solid. If so, `end` becomes where those steps lead. */
bool bn_avoid_triggers(const BnPlayer *player, const BnInts *triggers, BnPosition *end);
