/* Convex polygons in space, which remember which of their sides are a brush's own edges. */
#pragma once

#include "geom/hull.h"

typedef struct BnCorner {
    BnVec3 at;
    bool starts_edge; /* false where the side to the next corner was made by a cut */
} BnCorner;

typedef struct BnFacet {
    const BnCorner *corners; /* counter-clockwise seen from the front */
    int count;               /* 0 for nothing */
} BnFacet;

/* Results live in `arena`, which must have `on_failure`. */
BnFacet bn_facet_of_face(const BnHullFace *face, BnArena *arena);
BnFacet bn_facet_flipped(BnFacet facet, BnArena *arena);

/* A facet that lies in the plane goes to the front. An uncut one is handed on, not copied. */
void bn_facet_split(BnFacet facet, BnPlane plane, BnArena *arena, BnFacet *front, BnFacet *back);

/* Whether a point in the facet's plane lies within it. */
bool bn_facet_holds(BnFacet facet, BnVec3 normal, BnVec3 point);
