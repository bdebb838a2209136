/* Sorts ground by the seconds that it takes to get there. */
#pragma once

#include "export/common/bands.h"
#include "play/search/player.h"

/* The order of events is not followed. It lives in the context's arena. */
const BnBands *bn_time_bands(const BnPlayer *player, BnVec3 from);
