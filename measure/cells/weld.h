/* Welds the upright sides of neighbouring volumes that rounding has parted, as a map compiler's
 * shared plane table does. Sides that were drawn flush then lie on one line again, so the cut
 * leaves neither a hairline crack nor a sliver between them. */
#pragma once

#include "measure/cells/volume.h"

/* The volumes as one block sees them. Those with a side that moved are copies in `arena`, and hold
 * only within `rect`. No side moves by as much as BN_TOL_SEAM. */
const BnVolume *const *bn_weld_sides(BnRect rect, const BnVolume *const *volumes, int n_volumes,
                                     bool carved, BnArena *arena);
