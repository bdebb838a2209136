/* A static spatial index over rectangles: a packed R-tree that keeps its items in the order given.
 * It is built in linear time, and is quick when neighbours in the list are neighbours in space. */
#pragma once

#include "base/arena.h"
#include "geom/vec.h"

enum { BN_INDEX_FANOUT_BITS = 3, BN_INDEX_MAX_LEVELS = 12 };

typedef struct BnIndex {
    const BnRect *levels[BN_INDEX_MAX_LEVELS]; /* level 0 holds the items */
    int n_levels, count;
} BnIndex;

/* Borrows `rects`. */
BnIndex bn_index_build(const BnRect *rects, int count, BnArena *arena);

typedef BN_LIST(BnRect) BnRects;

/* A copy of its items, to which more can be added. */
static inline BnRects bn_index_rects(const BnIndex *index, BnArena *arena) {
    return (BnRects){BN_COPY(arena, index->levels[0], index->count), index->count, index->count};
}

/* The first item at or after `from` that meets `area`, or -1. */
int bn_index_next(const BnIndex *index, BnRect area, int from);

/* Whether any item meets `area`. Quick for the many areas that lie outside the bounds of all
 * items. */
static inline bool bn_index_meets(const BnIndex *index, BnRect area) {
    return index->count && bn_rects_meet(index->levels[index->n_levels - 1][0], area) &&
           bn_index_next(index, area, 0) >= 0;
}

#define BN_INDEX_EACH(item, index, area)                                                           \
    for (int(item) = bn_index_next(index, area, 0); (item) >= 0;                                   \
         (item) = bn_index_next(index, area, (item) + 1))
