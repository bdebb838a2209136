/* The last stage of measuring: cuts the ground of a block's cells where its width changes, and
 * makes patches of the parts. */
#pragma once

#include "measure/floor/floor.h"
#include "measure/patch.h"

typedef struct BnPatches {
    const BnPatch *at;
    int count;
    BnRect dependency_rect; /* they depend only on the blocks that meet this */
} BnPatches;

/* The area whose walls can make necks in a block. */
static inline BnRect bn_neck_search_area(BnRect block, const BnRules *rules) {
    return bn_rect_grown(block, rules->max_width / 2);
}

/* `inside` has an entry for each cell. The result lives in `arena`. */
BnPatches bn_make_patches(BnWidthContext *context, int block, const bool *inside, BnArena *arena);
