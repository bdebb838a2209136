/* Hashing is XXH3, from xxHash. */
#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

BnHash bn_hash(const void *bytes, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (BnHash){hash.low64, hash.high64};
}

uint64_t bn_checksum(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}
