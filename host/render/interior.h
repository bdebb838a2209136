/* Tells the air inside a level from its solids and from the void around it, as a map compiler
 * does. Drawing only the faces that border inside air opens the level to a view from above. */
#pragma once

#include "base/cancel.h"

#include "host/render/facet.h"

typedef struct BnInteriorBrush {
    const BnPlane *planes;
    BnHull hull;
    bool is_air; /* cut out of a carved world; otherwise solid */
} BnInteriorBrush;

typedef struct BnInteriorInput {
    const BnInteriorBrush *brushes;
    int n_brushes;
    bool carved;
    const BnVec3 *seeds; /* in a built world, air is inside if it connects to one of these */
    int n_seeds;
    BnCancelToken cancel;
} BnInteriorInput;

typedef struct BnInterior BnInterior;
typedef BN_LIST(BnFacet) BnFacets;

/* The space lives in `arena`. Call it inside a bn_arena_try, which a cancellation unwinds to. */
BnInterior *bn_interior_new(const BnInteriorInput *input, BnArena *arena, BnArena *scratch);

/* False if the void counts as inside: the level leaks, has no hull, or has no seed in its air. */
bool bn_interior_is_sealed(const BnInterior *interior);
bool bn_interior_is_inside(const BnInterior *interior, BnVec3 point);

/* The parts of a facet that have, or have not, inside air just beside them towards `side`. */
BnFacets bn_interior_clip(const BnInterior *interior, BnFacet facet, BnVec3 side, bool inside,
                          BnArena *arena);
