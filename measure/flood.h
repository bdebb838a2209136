/* The second stage: which air is inside. */
#pragma once

#include "measure/space.h"

typedef struct BnFlood {
    bool *inside; /* for each cell */
    int n_seeds_in_air;
    int leaking_seed; /* -1 if sealed */
    const BnVec3 *trail;
    int n_trail;
    BnVec3 hole;
} BnFlood;

/* With no seed in the air, all air is inside. `absent` are the parts of the world that the space
 * leaves out: air that runs into one, and not into the void, is taken to be inside. */
BnFlood bn_flood(const BnSpace *space, const BnVec3 *seeds, int n_seeds, const BnIndex *absent,
                 BnArena *arena, BnArena *scratch);
