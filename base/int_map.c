/* Grows an integer map, and hashes its entries again. */
#include "base/int_map.h"

enum { MAX_CAPACITY = 1 << 29 };

void bn_int_map_reserve(BnIntMap *map, int capacity, BnArena *arena) {
    if (capacity <= map->capacity) return;
    if (capacity > MAX_CAPACITY) bn_arena_unwind();
    uint32_t n_buckets = 8;
    while (n_buckets < 2 * (uint32_t)capacity) n_buckets *= 2;
    BnIntMap grown = {BN_NEW(arena, BnIntMapEntry, capacity), BN_NEW0(arena, int, n_buckets),
                      map->count, capacity, n_buckets - 1};
    for (int i = 0; i < map->count; i++) {
        int *bucket = bn_int_map_bucket(&grown, map->entries[i].key);
        grown.entries[i] = (BnIntMapEntry){map->entries[i].key, map->entries[i].value, *bucket};
        *bucket = i + 1;
    }
    *map = grown;
}
