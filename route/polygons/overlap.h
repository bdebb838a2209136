/* Finds where a polygon's outline runs along a segment. */
#pragma once

#include "geom/polygon.h"

/* The fractions of a segment that edges of `shape` overlap, running in the same or in the opposite
 * direction, and at most `within` aside. */
BnRange bn_edge_overlap_within(BnPolygon shape, BnSegment segment, bool same_direction,
                               double within);

/* For edges that have been cut, but not simplified. */
static inline BnRange bn_edge_overlap(BnPolygon shape, BnSegment segment, bool same_direction) {
    return bn_edge_overlap_within(shape, segment, same_direction, 2 * BN_TOL_SHARED);
}
