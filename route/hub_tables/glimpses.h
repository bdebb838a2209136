/* Glimpses: the nodes' view cones, sorted by the polygons that they fall on, so that finding the
 * nodes visible from a point takes no scan. */
#pragma once

#include "base/cancel.h"
#include "route/search/visibility_cache.h"

/* A side of a wedge. It is measured from the first corner of a polygon, where floats are fine
 * enough.
 */
typedef struct BnSide {
    float x, y, offset;
} BnSide;

/* The part of a polygon that one view cone of a node covers. */
typedef struct BnGlimpse {
    BnSide right, left;
    int node;
} BnGlimpse;

typedef BN_LIST(BnGlimpse) BnGlimpses;

/* For each polygon: where each node can be left for, or where it can be come to from. */
BnGlimpses *bn_glimpses_from_nodes(const BnVisNodes *nodes, BnCancelToken cancel, BnArena *arena,
                                   BnArena *scratch);
BnGlimpses *bn_glimpses_of_nodes(const BnVisNodes *nodes, BnCancelToken cancel, BnArena *arena,
                                 BnArena *scratch);

/* The nodes whose glimpses hold a point just inside a polygon, each once. */
typedef BN_LIST(int) BnNodeList;
BnNodeList bn_glimpsed(const BnNavmesh *navmesh, const BnGlimpses *all, int polygon, BnVec2 at,
                       BnArena *arena);
