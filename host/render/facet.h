/* Convex polygons in 3D that remember which of their sides are a brush's own edges, so that only
 * those are outlined. */
#pragma once

#include "geom/hull.h"

typedef struct BnCorner {
    BnVec3 at;
    bool starts_edge; /* false if the side to the next corner was made by clipping */
} BnCorner;

typedef struct BnFacet {
    const BnCorner *corners; /* counter-clockwise seen from the front */
    int count;               /* 0 if the facet is empty */
} BnFacet;

/* Results live in `arena`. */
BnFacet bn_facet_of_face(const BnHullFace *face, BnArena *arena);
BnFacet bn_facet_flipped(BnFacet facet, BnArena *arena);

/* Splits a facet by a plane; either part may be empty. A coplanar facet goes to the front. One that
 * is not split shares its corners with the result. */
void bn_facet_split(BnFacet facet, BnPlane plane, BnArena *arena, BnFacet *front, BnFacet *back);

/* Whether a point in the facet's plane lies within it. */
bool bn_facet_contains(BnFacet facet, BnVec3 normal, BnVec3 point);
