/* Drops from a ledge to ground that lies under something: in the side of a shaft, or back under the
 * ledge itself. */
#pragma once

#include "route/links/thinning.h"

/* Call it once the ledge's direct moves have been kept by `thinner`. `edges` holds BnBlockEdges. */
void bn_add_steered_drops(BnThinner *thinner, const BnBlockResults *edges, const BnLedge *ledge);
