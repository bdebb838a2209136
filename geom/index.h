/* A spatial index over rectangles. It keeps their order and groups runs of them, so it is built
 * in one pass, and is quick when neighbours in the list are neighbours in space. */
#pragma once

#include "base/arena.h"
#include "geom/vec.h"

enum { BN_INDEX_FAN_BITS = 3, BN_INDEX_MAX_LEVELS = 12 };

typedef struct BnIndex {
    const BnRect *levels[BN_INDEX_MAX_LEVELS]; /* the first holds the items */
    int n_levels, count;
} BnIndex;

/* Borrows `rects`. */
BnIndex bn_index_build(const BnRect *rects, int count, BnArena *arena);

/* The first item from `from` on that meets `area`, or -1. */
int bn_index_next(const BnIndex *index, BnRect area, int from);

/* Quick for the many areas that lie clear of all items. */
static inline bool bn_index_meets(const BnIndex *index, BnRect area) {
    return index->count && bn_rects_meet(index->levels[index->n_levels - 1][0], area) &&
           bn_index_next(index, area, 0) >= 0;
}

#define BN_INDEX_EACH(item, index, area)                                                           \
    for (int(item) = bn_index_next(index, area, 0); (item) >= 0;                                   \
         (item) = bn_index_next(index, area, (item) + 1))
