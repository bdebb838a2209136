/* The solid brushes that enclose a set of air brushes, and take none of their air. Floors and
 * ceilings count as walls here. */
#pragma once

#include "base/cancel.h"
#include "plugin/convert/solid.h"

enum { BN_WALL_THICKNESS = 16 }; /* u, where the rock is that thick */

/* A solid, and the entity of the map that its walls belong to. */
typedef struct BnOwnedSolid {
    const BnSolid *solid;
    BnId owner;
} BnOwnedSolid;

typedef BN_LIST(BnOwnedSolid) BnOwnedSolids;

typedef struct BnOwnedPoint {
    BnVec3 at;
    BnId owner;
} BnOwnedPoint;

typedef BN_LIST(BnOwnedPoint) BnOwnedPoints;

typedef struct BnWalls {
    BnOwnedSolids solids; /* they may overlap each other */
    int n_buried;
} BnWalls;

/* A compiler's flood starts from `seeds`, so one that is neither in the air nor in a wall is buried
 * in a block. The token unwinds the arena when it is cancelled. */
BnWalls bn_walls_around(BnOwnedSolids air, BnOwnedPoints seeds, BnCancelToken cancel,
                        BnArena *arena);
