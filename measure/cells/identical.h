/* Tells whether a cell is as it was before an edit. */
#pragma once

#include "geom/identical.h"
#include "measure/cells/cell.h"

static inline bool bn_cells_identical(const BnCell *a, const BnCell *b) {
    return bn_polygons_identical(a->shape, b->shape) && BN_SAME(a, b, floor) &&
           BN_SAME(a, b, ceiling) && BN_SAME(a, b, water) && BN_SAME(a, b, face_range) &&
           a->travel_cost == b->travel_cost && a->source == b->source && a->liquid == b->liquid &&
           a->steep == b->steep && a->platform == b->platform && a->hairline == b->hairline;
}
