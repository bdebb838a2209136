#pragma once

#include "measure/space.h"
#include "navigator/cache.h"
#include "navigator/ground.h"
#include "route/rides.h"

struct BnGround {
    BnGroundSummary summary;
    const BnPatch *patches;
    BnIndex index; /* of the patches */
    BnSpace space;
    const bool *inside; /* for each cell */
    const BnRide *rides;
    int n_rides;
    GArray *arenas;     /* BnArena; with the entries, all that the pointers above lead to */
    GPtrArray *entries; /* BnEntry */
};

BnGround *bn_ground_new(void);

/* Takes over an arena, and leaves it empty. */
void bn_ground_adopt(BnGround *ground, BnArena *arena);

/* Indexes the patches and sums them up. */
void bn_ground_set_patches(BnGround *ground, const BnPatch *patches, int count, BnArena *arena);
