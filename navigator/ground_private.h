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
    /* For each value of an agent's `passes_clip`: the index of its view, or 0 for this ground. */
    uint8_t view_of[BN_N_CLIP_SETS];
    BnGround *views[BN_N_CLIP_SETS]; /* owned; NULL where no agent is led */
};

/* Measures the scene without the clip that `passes_clip` passes. */
BnGround *bn_measure_view(const BnScene *scene, const BnMeasureOptions *options,
                          unsigned passes_clip, GError **error);

BnGround *bn_ground_new(void);

/* Takes over an arena, and leaves it empty. */
void bn_ground_adopt(BnGround *ground, BnArena *arena);

/* Indexes the patches and sums them up. */
void bn_ground_set_patches(BnGround *ground, const BnPatch *patches, int count, BnArena *arena);
