/* How each band of the fill is drawn, in the view and in the legend alike. Markings keep it from
 * relying on colour alone. */
#pragma once

#include "host/addon.h"
#include "plugin/report/colouring.h"

#define BN_MARKING_COSTLY BN_MARKING_DOTS
#define BN_MARKING_CHEAP BN_MARKING_DASHES

static inline BnMarking bn_band_marking(BnColourBy by, int band) {
    if (!bn_band_is_unusable(by, band)) return BN_MARKING_NONE;
    switch (by == BN_COLOUR_BY_VERDICT ? bn_reason_of_band(band) : BN_REASON_NONE) {
    case BN_REASON_HAZARD: return BN_MARKING_CROSSHATCH;
    case BN_REASON_LOW: return BN_MARKING_BARS;
    case BN_REASON_STEEP: return BN_MARKING_CHEVRONS;
    case BN_REASON_DEEP: return BN_MARKING_WAVES;
    default: return BN_MARKING_STRIPES;
    }
}
