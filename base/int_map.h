/* A hash table from integers to integers, with separate chaining, that lives in an arena. A key may
 * have several values. Tables that outlive a computation, or that lose entries, are GLib's. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef struct BnIntMapEntry {
    uint64_t key;
    int value;
    int next; /* in its bucket: an entry's index plus 1, or 0 */
} BnIntMapEntry;

/* Starts zeroed. */
typedef struct BnIntMap {
    BnIntMapEntry *entries; /* in the order in which they were added */
    int *buckets;           /* as `next` above */
    int count, capacity;
    uint32_t mask;
} BnIntMap;

/* Makes room for `capacity` entries in all. Like adding, it may move the entries. */
void bn_int_map_reserve(BnIntMap *map, int capacity, BnArena *arena);

/* Fibonacci hashing, so that keys need not be scrambled. */
static inline int *bn_int_map_bucket(const BnIntMap *map, uint64_t key) {
    return &map->buckets[key * 0x9e3779b97f4a7c15 >> 32 & map->mask];
}

static inline BnIntMapEntry *bn_int_map_scan(const BnIntMap *map, int next, uint64_t key) {
    for (; next; next = map->entries[next - 1].next)
        if (map->entries[next - 1].key == key) return &map->entries[next - 1];
    return NULL;
}

/* The newest entry with this key, or NULL. */
static inline BnIntMapEntry *bn_int_map_find(const BnIntMap *map, uint64_t key) {
    return map->count ? bn_int_map_scan(map, *bn_int_map_bucket(map, key), key) : NULL;
}

/* The next older entry with the same key, or NULL. */
static inline BnIntMapEntry *bn_int_map_next(const BnIntMap *map, const BnIntMapEntry *entry) {
    return bn_int_map_scan(map, entry->next, entry->key);
}

static inline void bn_int_map_add(BnIntMap *map, uint64_t key, int value, BnArena *arena) {
    if (map->count == map->capacity) bn_int_map_reserve(map, 2 * map->count + 16, arena);
    int *bucket = bn_int_map_bucket(map, key);
    map->entries[map->count] = (BnIntMapEntry){key, value, *bucket};
    *bucket = ++map->count;
}

/* Numbers distinct keys from 0 up, in the order in which they are first seen. */
static inline int bn_int_map_number(BnIntMap *map, uint64_t key, BnArena *arena) {
    const BnIntMapEntry *entry = bn_int_map_find(map, key);
    if (entry) return entry->value;
    bn_int_map_add(map, key, map->count, arena);
    return map->count - 1;
}
