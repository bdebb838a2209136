/* Builds the tree bottom up, with one bounding rectangle for each run of eight on the level below.
 * A search needs no stack: it skips over each group that misses the area. */
#include "geom/index.h"

#include "base/work.h"

BnIndex bn_index_build(const BnRect *rects, int count, BnArena *arena) {
    bn_spend_ticks((int64_t)count * 40);
    BnIndex index = {.levels = {rects}, .n_levels = 1, .count = count};
    while (count > 1) {
        int n_groups = ((count - 1) >> BN_INDEX_FANOUT_BITS) + 1;
        BnRect *groups = BN_NEW(arena, BnRect, n_groups);
        for (int i = 0; i < n_groups; i++) groups[i] = rects[i << BN_INDEX_FANOUT_BITS];
        for (int i = 0; i < count; i++) {
            BnRect *group = &groups[i >> BN_INDEX_FANOUT_BITS];
            *group = bn_rect_union(*group, rects[i]);
        }
        index.levels[index.n_levels++] = rects = groups;
        count = n_groups;
    }
    return index;
}

/* The highest level on which a group starts at this item. */
static int level_starting_at(const BnIndex *index, long long item) {
    long long top = 1LL << (index->n_levels - 1) * BN_INDEX_FANOUT_BITS;
    return __builtin_ctzll((unsigned long long)(item | top)) / BN_INDEX_FANOUT_BITS;
}

int bn_index_next(const BnIndex *index, BnRect area, int from) {
    for (long long item = from; item < index->count;) {
        int level = level_starting_at(index, item);
        while (bn_rects_meet(index->levels[level][item >> level * BN_INDEX_FANOUT_BITS], area))
            if (level-- == 0) return (int)item;
        item += 1LL << level * BN_INDEX_FANOUT_BITS;
    }
    return -1;
}
