/* Tells the air inside a level from its solids and from the void around it, as a map compiler
 * does. Drawing only the faces that border inside air opens the level to a view from above. */
#pragma once

#include "host/facet.h"

typedef struct BnVolume {
    const BnPlane *planes;
    BnHull hull;
    bool is_air; /* cut out of a carved world; otherwise solid */
} BnVolume;

typedef struct BnSpaceInput {
    const BnVolume *volumes;
    int n_volumes;
    bool carved;
    const BnVec3 *seeds; /* in a built world, air is inside if it connects to one of these */
    int n_seeds;
} BnSpaceInput;

typedef struct BnSpace BnSpace;
typedef BN_LIST(BnFacet) BnFacets;

/* The space lives in `arena`. Both arenas must have `on_failure`. */
BnSpace *bn_space_new(const BnSpaceInput *input, BnArena *arena, BnArena *scratch);

/* False if the void counts as inside: the level leaks, has no hull, or has no seed in its air. */
bool bn_space_is_sealed(const BnSpace *space);
bool bn_space_is_inside(const BnSpace *space, BnVec3 point);

/* The parts of a facet that have, or have not, inside air just beside them towards `side`. */
BnFacets bn_space_clip(const BnSpace *space, BnFacet facet, BnVec3 side, bool inside,
                       BnArena *arena);
