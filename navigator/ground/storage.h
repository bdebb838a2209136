/* How a ground is stored. This is for the parts of navigator/ that fill one in, write it to a file
 * or make a router from it. Everything else reads a ground through the functions of ground.h. */
#pragma once

#include <stdatomic.h>

#include "measure/portals/space.h"
#include "navigator/cache/entry.h"
#include "navigator/ground/ground.h"

/* What each stage made of one block. */
typedef struct BnBlockWork {
    BnEntry *cut, *portals, *patches;
    BnEntry *pockets; /* its connected components, for bn_flood_incrementally; may be NULL */
    BnDependencies *dependencies; /* the cells that its patches were measured from, or NULL; valid
                       only while the width pool has the floor numbered `floor_serial` */
    uint64_t floor_serial;
    BnHash flooded; /* a hash of its cells, and of which of them are inside */
    double area;    /* u^2 of its ground; like `bounds`, only for BnLazyPatches */
    BnBox bounds;
    BnRect tile;
    uint64_t stamp; /* as in BnTilePart */
    int n_builds;   /* likewise */
} BnBlockWork;

/* The start of a struct of the file's reader. */
typedef struct BnPackedPatches {
    void (*unpack)(void *variant, BnArena *arena, BnArena *scratch);
} BnPackedPatches;

/* Likewise. It fills in `space` and `inside` of a ground that has only `packed_cells`. */
typedef struct BnPackedCells {
    void (*unpack)(void *draft, BnArena *arena, BnArena *scratch);
} BnPackedCells;

struct BnGround {
    BnGroundSummary summary;
    const BnPatch *patches;
    BnIndex index;                 /* of the patches */
    const BnPackedPatches *packed; /* or NULL; bn_ground_finish makes the two above from it */
    BnSpace space;
    const bool *inside;                /* for each cell */
    const BnPackedCells *packed_cells; /* or NULL; the two above are then empty until: */
    atomic_bool is_unpacked;
    const BnEntityLink *entity_links;
    int n_entity_links;
    const BnFixture *fixtures; /* none in a clip variant */
    int n_fixtures;
    BnArena arena;     /* this and `work` own all that the pointers above lead to */
    BnBlockWork *work; /* for each block; none if it was read from a file */
    int n_work;
    const BnVec3 *seeds; /* only if bn_flood_incrementally has located them */
    const int *seed_cells;
    int n_seeds;
    bool lacks_patches; /* no block has patches */
    bool is_finished;   /* it has `patches`, and all of its summary */
    GMutex finishing;   /* held by bn_ground_finish */
    /* For each value of an agent's `passes_clip`: the index of its clip variant, or 0 for this
     * ground itself. */
    uint8_t variant_of[BN_N_CLIP_SETS];
    uint32_t unsuited; /* a bit for each such value whose variant passes less clip than it should */
    BnGround *base;    /* for one from bn_ground_derive: that which it points into; owned */
    void *input;       /* what it was made from, for overlay/ground_input.h; owned; may be NULL */
    GDestroyNotify free_input;
    BnGround *variants[BN_N_CLIP_SETS]; /* owned; NULL at indices that are not in use */
};

BnGround *bn_ground_new(void);

/* As bn_ground_unpack_variants, but it does the work even if a query has. So a stepped round spends
 * the same either way. */
bool bn_ground_unpack_variants_anew(BnGround *ground, GError **error);

/* A ground that shares the cells, devices and fixtures of `base` in every clip variant. It has no
 * patches, and its `work` is zeroed. */
BnGround *bn_ground_derive(BnGround *base);

/* The clip variant with this index, or NULL if that is not in use. */
static inline BnGround *bn_ground_variant(BnGround *ground, int index) {
    return index ? ground->variants[index] : ground;
}

/* Identifies a block's cells. For a block from a file, it holds only while that ground lives. */
BnHash bn_ground_cells_key(const BnGround *ground, int block);

/* The same together with which of them are inside. */
BnHash bn_ground_flooded_key(const BnGround *ground, int block);

/* The search for the highest patch at or below a point, among those that it is offered. */
typedef struct BnPatchSearch {
    BnVec3 at; /* moved off any hairline crack */
    const BnPatch *best;
    double z, outside;
} BnPatchSearch;

BnPatchSearch bn_patch_search_start(const BnGround *ground, BnVec3 at);
void bn_patch_search_offer(BnPatchSearch *search, const BnPatch *patch);

/* Gives the ground its patches, builds their spatial index, and fills in the summary. */
void bn_ground_set_patches(BnGround *ground, const BnPatch *patches, int count, BnArena *arena);

/* Its two halves. */
void bn_summary_add_patch(BnGroundSummary *summary, const BnPatch *patch);
void bn_ground_index_patches(BnGround *ground, const BnPatch *patches, int count, BnArena *arena);
