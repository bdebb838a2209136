/* Sorts ground by the stage of play at which it opens up. */
#pragma once

#include "export/common/bands.h"
#include "play/search/player.h"

/* A stage is a round of relaxed.h that adds ground. It lives in the context's arena. */
const BnBands *bn_stage_bands(const BnPlayer *player);
