/* The second stage: which air is inside. */
#pragma once

#include "measure/space.h"

typedef struct BnFlood {
    const bool *inside; /* for each cell */
    int n_seeds_in_air;
    int leaking_seed; /* -1 if sealed */
    const BnVec3 *trail;
    int n_trail;
    BnVec3 hole;
} BnFlood;

/* With no seed in the air, all air is inside. */
BnFlood bn_flood(const BnSpace *space, const BnVec3 *seeds, int n_seeds, BnArena *arena,
                 BnArena *scratch);
