/* What comes out of measuring: convex patches of ground. */
#pragma once

#include "measure/element.h"
#include "measure/width.h"

typedef struct BnPatch {
    BnPolygon shape;
    BnField floor;    /* the height of the ground */
    BnField headroom; /* INFINITY under open sky */
    BnWidth width;
    BnField water_depth;
    double travel_cost;
    BnLiquid liquid;
    BnSource source;
} BnPatch;

/* The measurements at one place. */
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

/* Merges neighbours with equal values, as bn_merge does. */
int bn_merge_patches(BnPatch *patches, int count, BnArena *arena);

static inline BnVec3 bn_patch_point(const BnPatch *patch, int index) {
    return bn_with_z(patch->shape.points[index],
                     bn_field_at(patch->floor, patch->shape.points[index]));
}
