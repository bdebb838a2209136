/* Comparisons with no tolerance, by which an update tells what an edit has left alone. */
#pragma once

#include "geom/polygon.h"

/* Bitwise, since only then is all that is computed from them bit for bit the same. */
static inline bool bn_same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* For a member that has no padding. */
#define BN_SAME(a, b, member) bn_same_bytes(&(a)->member, &(b)->member, sizeof(a)->member)

static inline bool bn_rects_equal(BnRect a, BnRect b) {
    return a.low.x == b.low.x && a.low.y == b.low.y && a.high.x == b.high.x && a.high.y == b.high.y;
}

static inline bool bn_polygons_identical(BnPolygon a, BnPolygon b) {
    return a.count == b.count &&
           bn_same_bytes(a.points, b.points, (size_t)a.count * sizeof(BnVec2));
}
