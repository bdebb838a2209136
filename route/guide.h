/* A quick, rough search back from the goal, which keeps a long exact search on course where links
 * make the straight distance a poor measure of what is left. */
#pragma once

#include "route/mesh.h"

/* The cost of some way from a point of a lane to the goal; INFINITY if none was found. */
typedef struct BnGuidepost {
    BnVec2 at;
    double cost;
} BnGuidepost;

/* One for each lane. */
const BnGuidepost *bn_guide_to(const BnMesh *mesh, BnSpot goal, BnArena *arena);

/* The rough way zigzags, so only this share of its cost is believed. */
#define BN_GUIDE_TRUST 0.85

static inline double bn_guide_estimate(const BnMesh *mesh, const BnGuidepost *guide, int lane,
                                       BnVec2 at) {
    if (guide[lane].cost == INFINITY) return 0;
    return BN_GUIDE_TRUST * guide[lane].cost -
           bn_lane_cost(bn_mesh_lane(mesh, lane), at, guide[lane].at);
}
