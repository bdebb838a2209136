/* Measured ground as triangles, in the colours of one agent's verdicts. */
#pragma once

#include "export/palette.h"
#include "host/addon.h"
#include "navigator/ground.h"

/* The colour gives the verdict. A marking gives what colour alone would leave unsaid or unsure. */
#define BN_MARKING_UNUSABLE BN_MARKING_STRIPES
#define BN_MARKING_COSTLY BN_MARKING_DOTS
#define BN_MARKING_CHEAP BN_MARKING_DASHES

/* Starts zeroed. */
typedef struct BnFillMesh {
    GArray *triangles;        /* of BnOverlayVertex */
    double areas[BN_N_FILLS]; /* u^2, seen from above */
} BnFillMesh;

BnFillMesh bn_fill_mesh(const BnGround *ground, const BnProfile *profile);
void bn_fill_mesh_clear(BnFillMesh *mesh);

/* Each appends copies of `style` that lie on the patch. */
void bn_patch_triangles(const BnPatch *patch, BnOverlayVertex style, GArray *vertices);
void bn_patch_outline(const BnPatch *patch, BnOverlayVertex style, GArray *vertices);
