/* The third stage: the ground of a block's cells, cut where its width changes, as patches. */
#pragma once

#include "measure/floor.h"
#include "measure/patch.h"

typedef struct BnPatches {
    const BnPatch *at;
    int count;
    BnRect reach; /* they depend only on the blocks that meet this */
} BnPatches;

/* Where the walls lie that may have necks in a block. */
static inline BnRect bn_survey_area(BnRect block, const BnRules *rules) {
    return bn_rect_grown(block, rules->max_width / 2);
}

/* `inside` has an entry for each cell. The result lives in `arena`. */
BnPatches bn_survey_block(BnSurveyor *surveyor, int block, const bool *inside, BnArena *arena);
