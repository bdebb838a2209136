/* Sets each box's bit in the slab of each of its faces, and accumulates the rows along each axis.
 */
#include "geom/box_index.h"

#include "base/work.h"
#include "geom/tolerance.h"

/* Powers of two, so that in a block they part on mappers' grids. Boxes that only touch there are
 * then told apart. */
static int slabs_for(int count) {
    return count <= 4 ? 1 : count <= 24 ? 16 : count <= 48 ? 32 : count <= 512 ? 64 : 256;
}

static const BnBox *box_at(const void *items, int index, size_t size) {
    return (const BnBox *)((const char *)items + (size_t)index * size);
}

/* Heights beyond the limit of coordinates stand for the void, and get no slabs of their own. */
static void divide_heights(BnBoxIndex *index, const void *items, int count, size_t size) {
    double lowest = BN_MAX_COORDINATE, highest = -BN_MAX_COORDINATE;
    for (int i = 0; i < count; i++) {
        double low = box_at(items, i, size)->low.z;
        lowest = bn_min(lowest, low < -BN_MAX_COORDINATE ? lowest : low);
        highest = bn_max(highest, low);
    }
    index->origin.z = lowest;
    index->scale.z = index->n_slabs / (bn_max(highest - lowest, 0) + 1);
}

static void accumulate(uint64_t *rows, int n_slabs, size_t n_words) {
    for (size_t word = 0; word < n_words; word++) {
        uint64_t sum = 0, *at = rows + word;
        for (int slab = 0; slab < n_slabs; slab++, at += n_words) *at = sum |= *at;
    }
}

BnBoxIndex bn_box_index_build(const void *items, int count, size_t size, BnRect area,
                              BnArena *arena) {
    bn_spend_ticks((int64_t)count * 9);
    if (!count) return (BnBoxIndex){0};
    int n_slabs = slabs_for(count);
    size_t n_words = ((size_t)count + 63) / 64, face_size = (size_t)n_slabs * n_words;
    uint64_t *rows = BN_NEW0(arena, uint64_t, 6 * face_size);
    BnVec2 extent = bn_sub2(area.high, area.low);
    BnBoxIndex index = {rows, bn_with_z(area.low, 0),
                        (BnVec3){n_slabs / extent.x, n_slabs / extent.y, 0}, n_slabs, (int)n_words};
    divide_heights(&index, items, count, size);
    for (int i = 0; i < count; i++) {
        int margins[6];
        bn_box_index_margins(&index, *box_at(items, i, size), margins);
        for (size_t face = 0; face < 6; face++)
            rows[face * face_size + (size_t)margins[face] * n_words + (size_t)i / 64] |= (uint64_t)1
                                                                                         << i % 64;
    }
    for (size_t face = 0; face < 6; face++) accumulate(rows + face * face_size, n_slabs, n_words);
    return index;
}
