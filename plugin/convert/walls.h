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

/* Walls may overlap each other. The token unwinds the arena when it is cancelled. */
BnOwnedSolids bn_walls_around(BnOwnedSolids air, BnCancelToken cancel, BnArena *arena);

/* Adds a block of rock around a point that is neither in the air nor in a wall, since a compiler's
 * flood would leak from there. Returns whether it was such a point. */
bool bn_walls_bury(BnOwnedSolids *walls, BnOwnedSolids air, BnVec3 point, BnId owner,
                   BnArena *arena);
