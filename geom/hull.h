/* The faces and vertices of a convex solid, from its planes. */
#pragma once

#include "base/arena.h"
#include "geom/plane.h"

#define BN_HULL_MAX_PLANES 1024

typedef enum BnHullFault {
    BN_HULL_OK,
    BN_HULL_OPEN,    /* its planes do not close it */
    BN_HULL_EMPTY,   /* flat or inside out */
    BN_HULL_TOO_FAR, /* past BN_MAX_COORDINATE */
    BN_HULL_TOO_BIG, /* more than BN_HULL_MAX_PLANES */
} BnHullFault;

typedef struct BnHullFace {
    int plane; /* index among the planes given */
    int n_points;
    const BnVec3 *points;  /* counter-clockwise seen from outside */
    const int *neighbours; /* the plane across the edge from each point to the next */
} BnHullFace;

typedef struct BnHull {
    const BnHullFace *faces; /* without planes that touch nothing or repeat an earlier one */
    int n_faces;
    int n_repeated; /* planes equal to an earlier one */
    BnBox bounds;
} BnHull;

/* The hull lives in `arena`, and is usable only if the result is BN_HULL_OK. */
BnHullFault bn_hull_build(const BnPlane *planes, int n_planes, BnArena *arena, BnHull *hull);

/* The same, but quicker: a vertical face may be left without points. Its corners are all among
 * those of the caps, which are the faces that look up or down. */
BnHullFault bn_hull_build_caps(const BnPlane *planes, int n_planes, BnArena *arena, BnHull *hull);

/* Whether the planes are just the six of a sound, axis-aligned box. */
bool bn_hull_is_box(const BnPlane *planes, int n_planes, BnBox *box);

/* For those who need no more of the hull than this: empty `bounds` unless it is BN_HULL_OK. */
BnHullFault bn_hull_bounds(const BnPlane *planes, int n_planes, BnBox *bounds);

/* Completes "the brush ...". */
const char *bn_hull_fault_text(BnHullFault fault);
