/* Tells the air inside a level from its solids and from the void around it, as a map compiler does.
 * Drawing only the faces that border inside air lets one see into the level from above. */
#pragma once

#include "base/cancel.h"

#include "host/render/facet.h"

typedef struct BnInteriorBrush {
    const BnPlane *planes;
    BnHull hull;
    bool is_air; /* air cut out of a carved world; otherwise solid */
} BnInteriorBrush;

typedef struct BnInteriorInput {
    const BnInteriorBrush *brushes;
    int n_brushes;
    bool carved;
    const BnVec3 *seeds; /* in a built world, air connected to one of these is inside */
    int n_seeds;
    BnCancelToken cancel;
} BnInteriorInput;

typedef struct BnInterior BnInterior;
typedef BN_LIST(BnFacet) BnFacets;

/* The result lives in `arena`. Call it inside a bn_arena_try, which a cancellation unwinds to. */
BnInterior *bn_interior_new(const BnInteriorInput *input, BnArena *arena, BnArena *scratch);

/* False if the void counts as inside: the level leaks, is not enclosed, or has no seed in its air.
 */
bool bn_interior_is_sealed(const BnInterior *interior);
bool bn_interior_is_inside(const BnInterior *interior, BnVec3 point);

/* The parts of a facet that have inside air just beside them in the direction `side` or, if
 * `inside` is false, those that do not. */
BnFacets bn_interior_clip(const BnInterior *interior, BnFacet facet, BnVec3 side, bool inside,
                          BnArena *arena);
