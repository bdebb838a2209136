/* The output of measuring: convex patches of ground. Each measurement is a constant or a formula of
 * (x, y), so it is exact at every point of the patch. */
#pragma once

#include "measure/element.h"
#include "measure/width_formula.h"

typedef struct BnPatch {
    BnPolygon shape;
    BnField floor;    /* the height of the ground */
    BnField headroom; /* ceiling minus floor (measure/cells/headroom.c); INFINITY under open sky */
    BnWidth width;
    BnField water_depth;
    double travel_cost;
    BnLiquid liquid;
    BnSource source;
} BnPatch;

/* The measurements at one point. */
typedef struct BnSample {
    double z, headroom, width, water_depth; /* u */
    double slope;                           /* degrees */
    double travel_cost;
    BnLiquid liquid;
    BnSource source;
} BnSample;

BnSample bn_patch_sample(const BnPatch *patch, BnVec2 at);

/* The least headroom and width and the greatest depth anywhere on the patch, and its lowest z. */
BnSample bn_patch_worst(const BnPatch *patch);

/* Whether two lists of patches are the same to the bit. */
bool bn_patches_identical(const BnPatch *a, const BnPatch *b, int count);

/* Merges neighbouring patches that have equal values, and returns how many remain. See bn_merge. */
int bn_merge_patches(BnPatch *patches, int count, BnArena *arena);

/* A vertex of the patch, at the height of its floor. */
static inline BnVec3 bn_patch_point(const BnPatch *patch, int index) {
    return bn_with_z(patch->shape.points[index],
                     bn_field_at(patch->floor, patch->shape.points[index]));
}
