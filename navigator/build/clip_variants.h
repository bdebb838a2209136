/* Chooses the clip variants. Ground is measured once more for each different set of clip that an
 * agent passes through. */
#pragma once

#include <stdint.h>

#include "geom/clip.h"

/* Fills in the variant for each value of `passes_clip`. That is the lowest value that passes the
 * same clip, if `wanted` has a bit for any such value, and otherwise a variant that passes only
 * part of it. `clips` has a bit for each `clip` that is present. `unsuited` gets a bit for each
 * value whose variant passes too little. Returns the number of variants. */
int bn_choose_clip_variants(unsigned clips, unsigned wanted, uint8_t variant_of[BN_N_CLIP_SETS],
                            unsigned *unsuited);
