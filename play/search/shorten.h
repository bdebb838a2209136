/* Cuts the steps that led to a position down to those that are needed. */
#pragma once

#include "play/search/position.h"

/* Every position that the needed steps can lead to, where the last step stays as it is. Each has
 * been played through from the start. Unless `is_thorough`, some needless steps may remain. */
BnPositions bn_shorten(const BnPlayer *player, const BnStep *last, bool is_thorough);

typedef BN_LIST(const BnStep *) BnSteps;

/* From the first to `last`, in the context's arena. */
BnSteps bn_list_steps(const BnPlayer *player, const BnStep *last);

/* Whether the body meets a box on its way from one point of a route to the next. */
bool bn_leg_meets(const BnRoute *route, int point, const BnProfile *profile, BnBox box);
