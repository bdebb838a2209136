/* Cuts the steps that led to a position down to those that are needed. */
#pragma once

#include "play/search/plan.h"

/* Every position that the needed steps can lead to, where the last step stays as it is. Each has
 * been played through from the start. Unless `is_thorough`, some needless steps may remain, and
 * there may be no result. */
BnPositions bn_shorten(const BnPlayer *player, const BnStep *last, bool is_thorough);

/* Plays the same steps in the player's own level, which may be another variant of `level`. */
BnPositions bn_replay(const BnPlayer *player, const BnLevel *level, const BnStep *last);
