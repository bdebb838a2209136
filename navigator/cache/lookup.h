/* How the stages of a build read and fill the cache. Any thread. */
#pragma once

#include "navigator/cache/cache.h"
#include "navigator/cache/entry.h"

/* A new reference, or NULL. Here and below, `cache` may be NULL. */
BnEntry *bn_cache_find(BnCache *cache, BnHash key);

/* Takes a reference of its own, and evicts the least recently used entries. */
void bn_cache_put(BnCache *cache, BnEntry *entry);
