/* Convex solids for constructive solid geometry. Each face keeps three points of its plane, so that
 * a plane through whole numbers is written with whole numbers however the solid is cut. A solid
 * never changes, and lives in the arena that it was made in. NULL is the empty solid. */
#pragma once

#include "geom/hull.h"
#include "map/edit/write.h"

typedef struct BnSolid {
    const BnNewFace *faces; /* one for each face of the hull, in its order */
    BnHull hull;
} BnSolid;

typedef BN_LIST(const BnSolid *) BnSolids;

/* NULL unless the faces enclose a volume. Those that touch nothing are left out. */
const BnSolid *bn_solid_new(const BnNewFace *faces, int count, BnArena *arena);
const BnSolid *bn_solid_of_box(BnBox box, BnArena *arena);
const BnSolid *bn_solid_of_brush(const BnMap *map, const BnBrush *brush, BnArena *arena);

void bn_box_faces(BnBox box, BnNewFace faces[6]);
BnNewFace bn_face_flipped(BnNewFace face);
BnNewFace bn_face_moved(BnNewFace face, BnVec3 by);

/* The part that is inside the face's plane. A cut of less than BN_TOL_FLUSH is not made. */
const BnSolid *bn_solid_clip(const BnSolid *solid, BnNewFace face, BnArena *arena);
const BnSolid *bn_solid_intersect(const BnSolid *a, const BnSolid *b, BnArena *arena);

/* Whether they share a volume, and do not merely touch. It leaves nothing in the arena. */
bool bn_solids_overlap(const BnSolid *a, const BnSolid *b, BnArena *arena);

/* Appends the convex pieces of `solid` that lie outside `hole`. They do not overlap. */
void bn_solid_subtract(const BnSolid *solid, const BnSolid *hole, BnSolids *pieces, BnArena *arena);

/* A convex solid around both, from their own planes and their bounds. It is their union if that is
 * convex. */
const BnSolid *bn_solid_around(const BnSolid *a, const BnSolid *b, BnArena *arena);

bool bn_solid_contains(const BnSolid *solid, BnVec3 point, double margin);
double bn_solid_volume(const BnSolid *solid);

/* u. The least depth behind any of its faces. */
double bn_solid_thickness(const BnSolid *solid);

/* The least box on whole numbers that holds `box` with a margin. */
BnBox bn_whole_box_around(BnBox box, double margin);

bool bn_is_whole(BnVec3 point);
bool bn_face_has_whole_corners(const BnHullFace *face);
bool bn_solid_has_whole_corners(const BnSolid *solid);

static inline BnVec3 bn_round3(BnVec3 point) {
    return (BnVec3){round(point.x), round(point.y), round(point.z)};
}

static inline bool bn_is_axial(BnVec3 n) {
    return (n.x != 0) + (n.y != 0) + (n.z != 0) == 1;
}
