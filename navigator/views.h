/* Ground is measured once more for each different set of clip that an agent passes through. */
#pragma once

#include <stdint.h>

#include "geom/clip.h"

/* Gives each value of `passes_clip` the least one that passes the same, if that view is `wanted`,
 * and otherwise a view that passes nothing more. `clips` has a bit for each `clip` that is present.
 * `unsuited` gets a bit for each value whose view passes less than it does. Returns how many views
 * there are. */
int bn_choose_views(unsigned clips, unsigned wanted, uint8_t view_of[BN_N_CLIP_SETS],
                    unsigned *unsuited);
