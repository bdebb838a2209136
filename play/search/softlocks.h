/* Finds positions that the player can get into alive, and from which no exit can be reached. */
#pragma once

#include "play/search/solve.h"

typedef struct BnSoftlocks {
    BnPositions found;  /* one for each event or place that leads to one */
    bool is_exhaustive; /* if it found none, there is none */
} BnSoftlocks;

typedef struct BnSoftlockQuery {
    const BnPlayer *player;
    const BnPlayer *judge; /* the same at its greatest effort */
    const BnPlan *plan;    /* that wins; it may be another variant's */
    const BnStep *ways[2]; /* the last steps of ways to an exit in this variant, or NULL */
    const BnLevel *level;  /* of `known` */
    BnPositions known;     /* softlocks of another variant, which are tried in any case */
    int64_t max_work;      /* after which the worlds are not added to for anything else */
} BnSoftlockQuery;

BnSoftlocks bn_find_softlocks(const BnSoftlockQuery *query);
