/* The jumps, drops and climbs of the ledges that start in one block. An update takes over those of
 * each ledge that no change is near. */
#pragma once

#include "route/links/finder.h"

typedef struct BnLedgeLinks BnLedgeLinks;

typedef struct BnBlockJumps {
    BnArena arena;
    BnFoundLinks links;
    BnRect looked;
    const BnLedgeLinks *ledges;
    int n_ledges;
    int64_t work; /* see BnLinkFinder; of the ledges that were not taken over */
} BnBlockJumps;

typedef struct BnJumpInput {
    const BnNavmesh *navmesh;
    const BnBlockResults *edges; /* BnBlockEdges */
    const BnIndex *changes;      /* of cells, polygons and doors */
    const int *const
        *later; /* by slot, as from bn_match_polygons; NULL if the block is unchanged */
} BnJumpInput;

/* Fills in zeroed `jumps` for a block of the space. `earlier` is what its slot held, or NULL.
 * Returns the bounds of the starts of all links that came or went. */
BnRect bn_find_block_jumps(BnBlockJumps *jumps, const BnBlockJumps *earlier,
                           const BnJumpInput *input, int block, BnArena *held, BnArena *scratch);
