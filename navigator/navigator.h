/* Measures a scene, tile by tile, on worker threads. */
#pragma once

#include "base/cancel.h"
#include "navigator/ground.h"
#include "navigator/scene.h"

#define BN_NAVIGATOR_ERROR (bn_navigator_error_quark())
GQuark bn_navigator_error_quark(void);

typedef enum BnNavigatorError {
    BN_NAVIGATOR_ERROR_STOPPED,
    BN_NAVIGATOR_ERROR_MEMORY,
    BN_NAVIGATOR_ERROR_OPTION,
    BN_NAVIGATOR_ERROR_FORMAT,  /* a .bnav that is damaged or from a later version */
    BN_NAVIGATOR_ERROR_SECTORS, /* that do not go together, or are past a limit */
} BnNavigatorError;

/* Remembers tiles by their content, so that only those that an edit touches are measured again.
 * Any thread. It changes the speed, never an answer. */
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

/* Writes new tiles to disk now. Otherwise that is done once measuring has paused, and when the
 * cache is freed. `cache` may be NULL. */
void bn_cache_flush(BnCache *cache);

typedef struct BnMeasureOptions {
    BnRules rules;
    int threads;      /* 0 = one a core; changes the speed, never an answer */
    double tile_size; /* u, 64 to 65,536; changes the speed, never an answer */
    BnCache *cache;   /* may be NULL */
    /* Bit `passes_clip` is set for each agent that the ground must suit. Any other agent may be
     * stopped by clip that it would pass. */
    unsigned views;
    /* Only for bn_measure. The ground gets no patches and no area, so it serves routers alone. They
     * give the same answers, and measure width where a route asks for it. */
    bool for_routes_only;
    BnCancelToken cancel;
    BnProgress progress;
} BnMeasureOptions;

/* Start here, then set only what differs. */
BnMeasureOptions bn_measure_defaults(void);

/* Any thread. Borrows `scene` until it returns. NULL and `error` on failure or when stopped. */
BnGround *bn_measure(const BnScene *scene, const BnMeasureOptions *options, GError **error);
