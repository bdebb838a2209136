/* Content hashes of 128 bits, which caches take to be free of collisions, and checksums. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct BnHash {
    uint64_t low, high;
} BnHash;

BnHash bn_hash(const void *bytes, size_t size);
uint64_t bn_checksum(const void *bytes, size_t size);

/* Of two contents, in this order. */
static inline BnHash bn_hash_both(BnHash first, BnHash second) {
    return bn_hash((BnHash[]){first, second}, 2 * sizeof(BnHash));
}

static inline bool bn_hashes_equal(BnHash a, BnHash b) {
    return a.low == b.low && a.high == b.high;
}
