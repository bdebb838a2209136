/* Serializes a cache entry for the disk cache, as it lies in memory but without its pointers. Only
 * the same build of the library can read the bytes, and it checks nothing but their length. */
#pragma once

#include "navigator/cache/entry.h"

/* Replaces what is in `bytes`. */
void bn_entry_to_bytes(const BnEntry *entry, GByteArray *bytes);

/* NULL if the length is wrong or memory runs out. */
BnEntry *bn_entry_from_bytes(BnHash key, const void *bytes, size_t size);
