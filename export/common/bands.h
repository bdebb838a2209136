/* Ground sorted into bands of one colour each, as plans and the editor draw it. */
#pragma once

#include "export/common/palette.h"
#include "geom/polygon.h"

typedef struct BnBandPiece {
    BnPolygon shape;
    BnField floor;
    int band;
} BnBandPiece;

/* The pieces cover all ground, and overlap only where a mover stops level with the floor. The last
 * band is the ground that is never reached. */
typedef struct BnBands {
    BN_LIST(BnBandPiece) pieces;
    BN_LIST(BnSwatch) swatches; /* for each band */
} BnBands;

static inline int bn_unreached_band(const BnBands *bands) {
    return bands->swatches.count - 1;
}
