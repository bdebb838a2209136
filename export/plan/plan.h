/* Draws a plan: the fill seen from above, as a picture with a legend and a scale. */
#pragma once

#include <gmodule.h>

#include "base/arena.h"
#include "export/common/bands.h"
#include "export/common/change.h"
#include "navigator/ground/ground.h"
#include "route/profile.h"

typedef enum BnPlanFormat { BN_PLAN_PNG, BN_PLAN_SVG } BnPlanFormat;

typedef struct BnPlanChanges {
    const BnChangedPiece *pieces;
    const BnChangedConnection *connections;
    int n_pieces, n_connections;
} BnPlanChanges;

/* What the plans of one ground have in common, whichever agents and heights they show. It starts
 * zeroed, must not outlive the ground, and serves one thread. The caller frees `arena`. */
typedef struct BnPlanCache {
    BnArena arena;
    struct BnOutlines *outlines;
} BnPlanCache;

typedef struct BnPlanOptions {
    BnPlanFormat format;
    const BnProfile *profile;
    const char *title, *subtitle; /* valid UTF-8 */
    int size;                     /* pixels along the ground's longer side */
    double low, high;             /* ground that lies wholly outside these heights is left out */
    const BnPlanChanges *gained, *lost; /* set both or neither; they turn the fill grey */
    const BnBands *bands;               /* if not NULL, these are drawn in place of the fill */
    /* If not NULL, the picture is just that part of the map, on a transparent background and with
     * no labels. */
    const BnRect *frame;
    BnPlanCache *cache; /* may be NULL */
} BnPlanOptions;

#define BN_PLAN_DEFAULT_SIZE 1600
#define BN_PLAN_DEFAULT                                                                            \
    ((BnPlanOptions){.title = "",                                                                  \
                     .subtitle = "",                                                               \
                     .size = BN_PLAN_DEFAULT_SIZE,                                                 \
                     .low = -INFINITY,                                                             \
                     .high = INFINITY})

/* Returns the file's bytes. Also built as a module, so that a program need not load cairo and its
 * libraries until it draws. */
typedef GBytes *BnPlanDraw(const BnGround *ground, const BnPlanOptions *options, GError **error);
G_MODULE_EXPORT BnPlanDraw bn_plan_draw;
