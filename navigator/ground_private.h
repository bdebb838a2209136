#pragma once

#include "measure/space.h"
#include "navigator/cache.h"
#include "navigator/ground.h"

/* What each stage made of one block. */
typedef struct BnBlockWork {
    BnEntry *cut, *portals, *patches;
    BnEntry *pockets; /* may be NULL */
    BnTrace *trace; /* of its patches, or NULL; it lives with the floor that `floor_serial` names */
    uint64_t floor_serial;
    BnHash flooded;  /* of its cells and of which of them are inside */
    BnHash switched; /* of the closed doors and changed costs that it has; 0 for none */
    BnRect tile;
    uint64_t stamp; /* as in BnTilePart */
    int n_builds;
} BnBlockWork;

struct BnGround {
    BnGroundSummary summary;
    const BnPatch *patches;
    BnIndex index; /* of the patches */
    BnSpace space;
    const bool *inside; /* for each cell */
    const BnRide *rides;
    int n_rides;
    const BnFixture *fixtures; /* none in a view */
    int n_fixtures;
    BnArena arena;     /* with `work`, all that the pointers above lead to */
    BnBlockWork *work; /* for each block; none if it was read from a file */
    int n_work;
    const BnVec3 *seeds; /* only if bn_reflood has located them */
    const int *seed_cells;
    int n_seeds;
    bool is_unsurveyed; /* no block has patches */
    bool is_finished;   /* it has `patches`, and all of its summary */
    GMutex finishing;
    /* For each value of an agent's `passes_clip`: the index of its view, or 0 for this ground. */
    uint8_t view_of[BN_N_CLIP_SETS];
    uint32_t unsuited; /* a bit for each of those values whose view passes less than it does */
    BnGround *plain;   /* if it is switched: the ground that it points into; owned */
    BnGround *views[BN_N_CLIP_SETS]; /* owned; NULL where no agent is led */
};

BnGround *bn_ground_new(void);

/* Indexes the patches and sums them up. */
void bn_ground_set_patches(BnGround *ground, const BnPatch *patches, int count, BnArena *arena);
