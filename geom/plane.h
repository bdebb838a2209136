/* Planes, as half-spaces. Solids are stored as planes, and every vertex is derived from them. */
#pragma once

#include "geom/tolerance.h"
#include "geom/vec.h"

/* The inside is dot(n, p) <= d, and |n| = 1. */
typedef struct BnPlane {
    BnVec3 n;
    double d;
} BnPlane;

/* Positive outside. */
static inline double bn_plane_distance(BnPlane plane, BnVec3 point) {
    return bn_dot3(plane.n, point) - plane.d;
}

/* The points run clockwise seen from outside, as in a map file. False if they are in line. */
static inline bool bn_plane_through(BnVec3 a, BnVec3 b, BnVec3 c, BnPlane *out) {
    BnVec3 n = bn_cross3(bn_sub3(a, b), bn_sub3(c, b));
    double size = bn_length3(n);
    if (!(size > BN_TOL_ON * BN_TOL_ON && size < INFINITY)) return false;
    out->n = (BnVec3){n.x / size, n.y / size, n.z / size};
    out->d = bn_dot3(out->n, b);
    return true;
}

static inline void bn_box_planes(BnBox box, BnPlane out[6]) {
    out[0] = (BnPlane){{-1, 0, 0}, -box.low.x};
    out[1] = (BnPlane){{1, 0, 0}, box.high.x};
    out[2] = (BnPlane){{0, -1, 0}, -box.low.y};
    out[3] = (BnPlane){{0, 1, 0}, box.high.y};
    out[4] = (BnPlane){{0, 0, -1}, -box.low.z};
    out[5] = (BnPlane){{0, 0, 1}, box.high.z};
}
