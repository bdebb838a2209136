/* The ways to colour the ground: by an agent's verdict, or by a measurement such as headroom. Each
 * sorts the ground into a few bands of one colour. Nothing here measures again. */
#pragma once

#include "export/common/palette.h"

typedef enum BnColourBy {
    BN_COLOUR_BY_VERDICT,
    BN_COLOUR_BY_COMPARISON,
    BN_COLOUR_BY_HEADROOM,
    BN_COLOUR_BY_WIDTH,
    BN_COLOUR_BY_SLOPE,
    BN_COLOUR_BY_WATER_DEPTH,
    BN_COLOUR_BY_TRAVEL_COST,
    BN_COLOUR_BY_LIQUID,
    BN_COLOUR_BY_SOURCE,
} BnColourBy;

/* The bands of a comparison: which of the two agents can use the ground. */
typedef enum BnUsableBy {
    BN_USABLE_BY_BOTH,
    BN_USABLE_BY_FIRST,
    BN_USABLE_BY_SECOND,
    BN_USABLE_BY_NEITHER
} BnUsableBy;

/* A verdict's bands are each usable BnFill, and then each reason that ground can have. */
static inline int bn_band_of_reason(BnReason reason) {
    return BN_FILL_UNUSABLE + (int)reason - BN_REASON_HAZARD;
}

static inline BnReason bn_reason_of_band(int band) {
    return (BnReason)(band - BN_FILL_UNUSABLE + BN_REASON_HAZARD);
}

enum {
    BN_N_COLOURINGS = BN_COLOUR_BY_SOURCE + 1,
    BN_MAX_BANDS = BN_FILL_UNUSABLE + 1 + BN_REASON_DEEP - BN_REASON_HAZARD
};

#define BN_SWATCH_UNREACHED ((BnSwatch){"Out of reach", 52, 56, 76})

typedef struct BnColouring {
    BnColourBy by;
    BnProfile agent;  /* for a verdict or a comparison */
    BnProfile second; /* for a comparison */
} BnColouring;

const char *bn_colouring_name(BnColourBy by);

/* A band's colour and label. The label is NULL past the last band. */
BnSwatch bn_band_swatch(BnColourBy by, int band);

/* Whether a band is of unusable ground, which is marked as well as coloured. */
bool bn_band_is_unusable(BnColourBy by, int band);

/* `part` is borrowed for the call: the patch with a smaller outline, all in one band. */
typedef void BnBandVisit(const BnPatch *part, int band, void *user);

void bn_colour_patch(const BnPatch *patch, const BnColouring *colouring, BnBandVisit *visit,
                     void *user);
