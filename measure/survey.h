/* The third stage: the ground of a block's cells, cut where its width changes, as patches. */
#pragma once

#include "measure/floor.h"
#include "measure/patch.h"

typedef struct BnPatches {
    const BnPatch *at;
    int count;
    BnRect reach; /* they depend only on the blocks that meet this */
} BnPatches;

/* `inside` has an entry for each cell. The result lives in `arena`. */
BnPatches bn_survey_block(BnSurveyor *surveyor, int block, const bool *inside, BnArena *arena);
