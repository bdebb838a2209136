/* Other ways over a gap, for when no move of a strip has room. */
#pragma once

#include "route/links/strips.h"

/* The moves between the two edges of a strip over a gap that lean from the ledge's normal by an
 * angle with this tangent. False if there are none. */
bool bn_slant_strip(BnStrip *slanted, const BnStrip *strip, double tangent, BnLinkFinder *finder,
                    const BnBlockResults *edges);

/* Of two edges that share a corner, the first has its strip. This gives the strip the second
 * instead, at its top or at its foot. False if there is none. */
bool bn_turn_corner(BnStrip *strip, bool at_top, const BnNavmesh *navmesh,
                    const BnBlockResults *edges);

/* Slanting moves round one that has no room: one of its ends stays, and the other goes along the
 * boundary in one direction, for as long as the moves are within reach. */
typedef struct BnFan {
    BnStrip last; /* its move at fraction 1 is where the next strip starts */
    bool moves_top;
    int end;      /* of the edges, towards which that goes */
    int n_strips; /* so far */
} BnFan;

BnFan bn_start_fan(const BnStrip *strip, double fraction, bool moves_top, int end);

/* Puts the next strip in `last`. It may have no move within the limits. False at the fan's end. */
bool bn_advance_fan(BnFan *fan, BnLinkFinder *finder, const BnBlockResults *edges);
