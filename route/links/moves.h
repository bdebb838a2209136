/* Tries single moves from one ledge, and makes links of those that are needed and have room. */
#pragma once

#include "route/links/jump_sweep.h"
#include "route/links/thinning.h"

typedef struct BnMoveTester {
    BnLinkFinder *finder;
    BnThinner thinner;
    BnObstacles obstacles;   /* that earlier moves met */
    BnCellLocation last_top; /* its cell is -1 at first */
} BnMoveTester;

typedef struct BnMoveTrial {
    const BnStrip *strip;
    double fraction;
    BnNeed need;
    bool slides; /* its links get the strip as their range */
} BnMoveTrial;

typedef struct BnMoveOutcome {
    bool is_served; /* it has its links, or needs none */
    /* The fraction of the strip after which another move is worth trying, since this one has no
     * room or passes a door. Otherwise 0. */
    double shift;
} BnMoveOutcome;

BnMoveOutcome bn_try_move(BnMoveTester *tester, BnMoveTrial trial);
