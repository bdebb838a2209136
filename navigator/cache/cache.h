/* The cache keeps what each stage made of each block, under a hash of its input, so that only the
 * blocks that an edit touches are measured again. It changes the speed, never an answer. Any
 * thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct BnCache BnCache;

#define BN_CACHE_DEFAULT_SIZE ((size_t)256 << 20)

BnCache *bn_cache_new(size_t max_bytes);
BnCache *bn_cache_ref(BnCache *cache);
void bn_cache_unref(BnCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnCache, bn_cache_unref)

typedef struct BnDiskOptions {
    const char *folder; /* NULL for the user's cache folder; what is in it is trusted */
    uint64_t max_bytes;
    bool read_only;
} BnDiskOptions;

/* Sets its size in memory, and where on disk it looks for the rest: nowhere if `disk` is NULL. */
void bn_cache_configure(BnCache *cache, size_t max_bytes, const BnDiskOptions *disk);

/* Writes new entries to disk now. Otherwise that is done once measuring has paused, and when the
 * cache is freed. `cache` may be NULL. */
void bn_cache_flush(BnCache *cache);
