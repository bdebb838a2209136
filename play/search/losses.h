/* Most events only add to what the player can do, and their order is of no account. This finds the
 * others, which are all that a search has to branch on. */
#pragma once

#include "play/search/player.h"

/* Sets the player's `is_lossy`, `is_stood_on` and `moves_harmlessly`. */
void bn_find_losses(BnPlayer *player);

/* Whether the component leads to ground on top of a mover that is moved by `offset`. */
bool bn_can_stand_on(const BnView *view, const BnComponent *from, const BnEntity *mover,
                     BnVec3 offset);
