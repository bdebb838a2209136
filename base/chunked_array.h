/* A growing array that is kept in chunks, so that its items never move. A BN_LIST leaves its old
 * memory in the arena each time that it grows, which comes to as much as three times its size. */
#pragma once

#include "base/arena.h"

enum { BN_CHUNK_ITEMS = 256 };

/* Starts zeroed but for `item_size`. */
typedef struct BnChunkedArray {
    size_t item_size;
    int count;
    BN_LIST(char *) chunks;
} BnChunkedArray;

static inline void *bn_chunked_array_at(const BnChunkedArray *array, int index) {
    return array->chunks.at[index / BN_CHUNK_ITEMS] +
           (size_t)(index % BN_CHUNK_ITEMS) * array->item_size;
}

/* Appends an item, which the caller fills in. */
static inline void *bn_chunked_array_add(BnChunkedArray *array, BnArena *arena) {
    if (array->count % BN_CHUNK_ITEMS == 0)
        BN_PUSH(arena, array->chunks, BN_NEW(arena, char, BN_CHUNK_ITEMS * array->item_size));
    return bn_chunked_array_at(array, array->count++);
}

/* All items in one array. */
static inline void *bn_chunked_array_copy(const BnChunkedArray *array, BnArena *arena) {
    char *all = BN_NEW(arena, char, (size_t)array->count * array->item_size);
    for (int first = 0; first < array->count; first += BN_CHUNK_ITEMS) {
        int count = array->count - first < BN_CHUNK_ITEMS ? array->count - first : BN_CHUNK_ITEMS;
        memcpy(all + (size_t)first * array->item_size, bn_chunked_array_at(array, first),
               (size_t)count * array->item_size);
    }
    return all;
}
