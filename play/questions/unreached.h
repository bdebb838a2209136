/* The ground that no start leads to, out to the walls, for the editor to subdue. */
#pragma once

#include "export/common/bands.h"
#include "geom/index.h"

/* The `band` of a piece. */
typedef enum BnRemoteness {
    BN_REMOTE,
    /* The agent has no navmesh here, but it adjoins reached ground: a door that is too narrow, or
     * lava. It tells why the way ends. */
    BN_ADJOINING,
} BnRemoteness;

typedef struct BnUnreached {
    const BnBandPiece *pieces;
    BnIndex index; /* of those */
} BnUnreached;

struct BnSurvey;

/* It lives in the context's arena. It has no pieces if no start has ground. */
const BnUnreached *bn_find_unreached(const struct BnSurvey *survey);

/* The same for two answers that agree over the rectangle. */
uint64_t bn_unreached_checksum(const BnUnreached *unreached, BnRect rect);

typedef struct BnReachSplit {
    BnPolygons reached, unreached;
} BnReachSplit;

/* Splits a convex piece of ground. If it is unusable, it counts as reached where it adjoins. */
BnReachSplit bn_split_by_reach(const BnUnreached *unreached, BnPolygon shape, BnField floor,
                               bool is_unusable, BnArena *arena);
