/* The flood fill that decides which air is inside the map. It starts from seeds, which are the
 * positions of point entities. */
#pragma once

#include "measure/portals/space.h"

typedef struct BnFlood {
    bool *inside; /* for each cell */
    int n_seeds_in_air;
    int leaking_seed;    /* the index of a seed that reaches the void; -1 if sealed */
    const BnVec3 *trail; /* a polyline from that seed out through the hole */
    int n_trail;
    BnVec3 hole;
} BnFlood;

/* With no seed in the air, all air is inside. `absent` has the tiles that the space leaves out: air
 * that runs into one, and not into the void, is taken to be inside. The result lives in `arena`. */
BnFlood bn_flood(const BnSpace *space, const BnVec3 *seeds, int n_seeds, const BnIndex *absent,
                 BnArena *arena, BnArena *scratch);

/* The same, but it stops at the first leak, and leaves `inside` NULL. */
BnFlood bn_find_leak(const BnSpace *space, const BnVec3 *seeds, int n_seeds, const BnIndex *absent,
                     BnArena *arena, BnArena *scratch);

/* Whether a point lies in no block and no absent tile, and so in the void. */
bool bn_is_beyond_all(const BnSpace *space, const BnIndex *absent, BnVec3 point);
