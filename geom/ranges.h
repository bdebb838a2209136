/* A set of intervals: what is left of one interval as parts are subtracted from it. */
#pragma once

#include "base/arena.h"
#include "geom/line.h"

/* In no order, and some may be empty. */
typedef BN_LIST(BnRange) BnRanges;

static inline void bn_ranges_start(BnRanges *ranges, BnRange whole, BnArena *arena) {
    ranges->count = 0;
    BN_PUSH(arena, *ranges, whole);
}

static inline void bn_ranges_remove(BnRanges *ranges, BnRange taken, BnArena *arena) {
    for (int i = 0, count = ranges->count; i < count; i++) {
        BnRange range = ranges->at[i];
        if (bn_range_is_empty(bn_range_common(range, taken))) continue;
        if (range.low < taken.low && taken.high < range.high)
            BN_PUSH(arena, *ranges, (BnRange){taken.high, range.high});
        ranges->at[i] = range.low < taken.low ? (BnRange){range.low, taken.low}
                                              : (BnRange){taken.high, range.high};
    }
}

/* An insertion sort by their low ends. There are seldom more than two. */
static inline void bn_ranges_sort(BnRanges *ranges) {
    for (int i = 1; i < ranges->count; i++) {
        BnRange range = ranges->at[i];
        int k = i;
        for (; k > 0 && ranges->at[k - 1].low > range.low; k--) ranges->at[k] = ranges->at[k - 1];
        ranges->at[k] = range;
    }
}

/* The fractions of a segment that lie in a box. */
static inline BnRange bn_part_in_box(BnBox box, BnVec3 from, BnVec3 to) {
    BnRange part = bn_range_below_zero((BnRange){0, 1}, box.low.x - from.x, box.low.x - to.x);
    part = bn_range_below_zero(part, from.x - box.high.x, to.x - box.high.x);
    part = bn_range_below_zero(part, box.low.y - from.y, box.low.y - to.y);
    part = bn_range_below_zero(part, from.y - box.high.y, to.y - box.high.y);
    part = bn_range_below_zero(part, box.low.z - from.z, box.low.z - to.z);
    return bn_range_below_zero(part, from.z - box.high.z, to.z - box.high.z);
}
