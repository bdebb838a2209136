/* Pictures of how the ground is made. */
#pragma once

#include "plugin/build.h"
#include "ui/sketch.h"

typedef enum BnInside {
    BN_INSIDE_NOTHING,
    BN_INSIDE_INPUT,
    BN_INSIDE_TILES,
    BN_INSIDE_REBUILDS,
} BnInside;

/* What the colours mean, of one that hides the fill. The label is NULL past the last. */
BnSwatch bn_inside_swatch(BnInside inside, int index);

/* Whether it is drawn in place of the fill. */
static inline bool bn_inside_hides_fill(BnInside inside) {
    return inside == BN_INSIDE_INPUT || inside == BN_INSIDE_REBUILDS;
}

void bn_sketch_inside(BnSketch *sketch, BnInside inside, const BnBuild *build,
                      unsigned passes_clip);
