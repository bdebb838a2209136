/* The options of a build. */
#pragma once

#include "base/cancel.h"
#include "measure/patch.h"
#include "navigator/cache/cache.h"
#include "navigator/error.h"

typedef struct BnMeasureOptions {
    BnRules rules;
    int threads;      /* 0 = one a core; changes the speed, never an answer */
    double tile_size; /* u, 64 to 65,536; changes the speed, never an answer */
    BnCache *cache;   /* may be NULL */
    /* The clip variants to measure: bit `passes_clip` is set for each agent that the ground must
     * suit. Any other agent may be stopped by clip that it would pass. */
    unsigned variants;
    /* The ground gets no patches and no area. Routers give the same answers, and measure width
     * where a route asks for it. BnLazyPatches can add the rest. */
    bool for_routes_only;
    BnCancelToken cancel;
    BnProgress progress;
} BnMeasureOptions;

/* Start here, then set only what differs. */
BnMeasureOptions bn_measure_defaults(void);

/* False and `error` if one is out of range. */
bool bn_check_measure_options(const BnMeasureOptions *options, GError **error);
