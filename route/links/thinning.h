/* Decides whether a move from a ledge is worth a link, given the links that the ledge already has.
 */
#pragma once

#include "route/links/strips.h"
#include "route/links/walks.h"

/* How much a move has to save. Where those of the last two kinds lie depends on how the ground is
 * cut into polygons, so they get a link only where there is none far round. */
typedef enum BnNeed { BN_NEED_SAMPLE, BN_NEED_SEARCH, BN_NEED_SLANT } BnNeed;

typedef struct BnKeptMove BnKeptMove;

typedef struct BnThinner {
    BnLinkFinder *finder;
    BnKeptMove **buckets; /* by the distance along the ledge, and the way */
    int n_buckets;
    double bucket_length;
    BnDoors doors; /* near any of the moves */
} BnThinner;

/* It lives in the finder's `scratch`. */
BnThinner bn_thinner_new(BnLinkFinder *finder, double ledge_length, BnDoors doors);

void bn_thinner_keep(BnThinner *thinner, const BnMove *move, BnWay way);

/* The doors that could close a move, as from bn_doors_within. */
uint64_t bn_thinner_doors(const BnThinner *thinner, const BnMove *move);

/* Whether a route could take a move that was kept instead, and be little longer. */
bool bn_thinner_has_like(const BnThinner *thinner, const BnMove *move, BnWay way, BnNeed need);

/* Whether walking nearby costs no more, or for a slant hardly more. */
bool bn_is_walked_as_cheaply(BnLinkFinder *finder, const BnMove *move, BnWay way, BnNeed need);
