/* A static spatial index over boxes in any order: a range-encoded bitmap index. Each axis is
 * divided into slabs, and each slab has a bit for every box that starts before its end, and one for
 * every box that ends after its start. A search intersects six such rows, 64 boxes at a time. It
 * suits the contents of one block, where boxes are long, overlap, and are wanted in their own
 * order. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "geom/vec.h"

/* Zeroed, it is empty. */
typedef struct BnBoxIndex {
    const uint64_t *rows; /* for each of a box's six faces, a row of `n_words` for each slab */
    BnVec3 origin, scale; /* from coordinates to slabs */
    int n_slabs, n_words;
} BnBoxIndex;

/* Indexes items of `size` bytes that each start with a box. They may lie anywhere, but searches are
 * quick only within `area`, which must not be empty. */
BnBoxIndex bn_box_index_build(const void *items, int count, size_t size, BnRect area,
                              BnArena *arena);

typedef struct BnBoxSearch {
    const uint64_t *rows[6];
    uint64_t left; /* of `word` */
    int word, n_words;
} BnBoxSearch;

/* Counts the slabs that lie wholly beyond each face of a box: before its low x, after its high x,
 * and so on. */
static inline void bn_box_index_margins(const BnBoxIndex *index, BnBox box, int margins[6]) {
    double all = index->n_slabs;
    BnVec3 low = bn_sub3(box.low, index->origin), high = bn_sub3(box.high, index->origin);
    margins[0] = (int)bn_clamp(low.x * index->scale.x, 0, all - 1);
    margins[1] = (int)bn_clamp(all - high.x * index->scale.x, 0, all - 1);
    margins[2] = (int)bn_clamp(low.y * index->scale.y, 0, all - 1);
    margins[3] = (int)bn_clamp(all - high.y * index->scale.y, 0, all - 1);
    margins[4] = (int)bn_clamp(low.z * index->scale.z, 0, all - 1);
    margins[5] = (int)bn_clamp(all - high.z * index->scale.z, 0, all - 1);
}

static inline uint64_t bn_box_search_word(const BnBoxSearch *search) {
    const uint64_t *const *rows = search->rows;
    int word = search->word;
    return rows[0][word] & rows[1][word] & rows[2][word] & rows[3][word] & rows[4][word] &
           rows[5][word];
}

/* Starts a search among the items from `first` on. It finds all that overlap `box` by more than
 * rounding, and some that only come near, so the caller tests each. To find those that touch a box,
 * grow it. */
static inline BnBoxSearch bn_box_search(const BnBoxIndex *index, BnBox box, int first) {
    BnBoxSearch search = {.word = first / 64, .n_words = index->n_words};
    if (search.word >= search.n_words) return (BnBoxSearch){0};
    int margins[6];
    bn_box_index_margins(index, box, margins);
    for (int face = 0; face < 6; face++) {
        size_t row = (size_t)((face + 1) * index->n_slabs - 1 - margins[face ^ 1]);
        search.rows[face] = index->rows + row * (size_t)index->n_words;
    }
    search.left = bn_box_search_word(&search) & UINT64_MAX << first % 64;
    return search;
}

/* The next item, in their order, or -1. */
static inline int bn_box_search_next(BnBoxSearch *search) {
    while (!search->left) {
        if (++search->word >= search->n_words) return -1;
        search->left = bn_box_search_word(search);
    }
    int bit = __builtin_ctzll(search->left);
    search->left &= search->left - 1;
    return search->word * 64 + bit;
}
