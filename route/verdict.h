/* Verdicts: whether an agent can use measured ground, and if not, why. They compare the ground's
 * measures with a profile, and measure nothing again. */
#pragma once

#include <stddef.h>

#include "measure/patch.h"
#include "route/profile.h"

typedef enum BnUse { BN_OPEN, BN_CROUCH, BN_UNUSABLE } BnUse;

/* Why ground is unusable, or a route is blocked. A verdict gives the first reason that applies. */
typedef enum BnReason {
    BN_REASON_NONE,
    BN_REASON_HAZARD,
    BN_REASON_LOW,
    BN_REASON_NARROW,
    BN_REASON_STEEP,
    BN_REASON_DEEP,
    BN_REASON_STEP, /* this and the rest apply only to routes */
    BN_REASON_APART,
    BN_REASON_NO_GROUND,
    BN_REASON_HIGH,         /* an item is too high to touch */
    BN_REASON_SEARCH_LIMIT, /* these two are limits of the router, not of the agent */
    BN_REASON_LENGTH_LIMIT,
} BnReason;

typedef enum BnWater { BN_DRY, BN_WADE, BN_SWIM } BnWater;

typedef struct BnVerdict {
    BnUse use;
    BnReason reason;
    BnWater water;
    double cost;            /* a multiple of distance */
    double measured, limit; /* what the reason compares; both 0 for none and for a hazard */
} BnVerdict;

BnVerdict bn_verdict(const BnProfile *profile, const BnSample *sample);

const char *bn_use_name(BnUse use);          /* "open", "crouch", "unusable" */
const char *bn_reason_name(BnReason reason); /* "hazard", "low" ...; NULL for none */
const char *bn_water_name(BnWater water);    /* "dry", "wade", "swim" */

/* `part` is the patch with a smaller outline, all of which has one verdict. It is borrowed for the
 * call. */
typedef void BnFillCallback(const BnPatch *part, const BnVerdict *verdict, void *user);

/* Cuts a patch wherever the agent's verdict changes, and calls `callback` for each part. */
void bn_fill_patch(const BnPatch *patch, const BnProfile *profile, BnFillCallback *callback,
                   void *user);
