/* Measured ground as coloured triangles. */
#pragma once

#include "navigator/ground.h"
#include "plugin/colouring.h"
#include "ui/sketch.h"

/* A marking gives what colour alone would leave unsaid or unsure. */
#define BN_MARKING_UNUSABLE BN_MARKING_STRIPES
#define BN_MARKING_COSTLY BN_MARKING_DOTS
#define BN_MARKING_CHEAP BN_MARKING_DASHES

/* Starts zeroed. */
typedef struct BnFillMesh {
    BnColourBy by;
    BnSketch sketch;
    double areas[BN_MOST_BANDS]; /* u^2, seen from above */
} BnFillMesh;

BnFillMesh bn_fill_mesh(const BnGround *ground, const BnColouring *colouring);
void bn_fill_mesh_clear(BnFillMesh *mesh);
