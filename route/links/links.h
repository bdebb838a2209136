/* Gives a navmesh its off-mesh links, and keeps what an update can share. */
#pragma once

#include "route/links/device.h"
#include "route/mesh/navmesh.h"

/* Starts zeroed. */
typedef struct BnLinkResults {
    const BnNavmesh *navmesh;
    const BnHash *hashes; /* by slot: of all that the searches read of its navmesh; may be NULL */
    BnBlockResults edges, jumps; /* BnBlockEdges and BnBlockJumps; none if the agent only walks */
    BnBlockResults entities;     /* BnEntityResult */
    BnBlockResults sorted;       /* the links that start in each block */
    int64_t work;                /* see BnLinkFinder; of the blocks that were not shared */
} BnLinkResults;

typedef struct BnLinkInput {
    BnNavmesh *navmesh; /* built but not finished */
    const BnEntityLink *entity_links;
    int n_entity_links;
    const BnLinkResults *earlier; /* of the navmesh that this one was built from, or NULL */
} BnLinkInput;

/* The navmesh borrows its links from `results`, which live in `arena`. The caller clears them, even
 * if this unwinds. */
void bn_link_navmesh(BnLinkResults *results, const BnLinkInput *input, BnParallel *parallel,
                     BnArena *arena, BnArena *scratch);
void bn_link_results_clear(BnLinkResults *results);
