/* Describes ground that has no way out. */
#pragma once

#include "play/search/player.h"

typedef struct BnTrapReport {
    BnTrap trap;
    double floor_area; /* u^2, up to the walls */
    BnBlocker way_out; /* the one that comes nearest to working */
    bool kills;        /* the player is hurt there or drowns, or is on a perch over what kills */
    unsigned price;    /* BnPrice bits, of a way out that there is at a price */
    const BnLogicNode *doubt; /* is set off from inside, and not followed; or NULL */
    BnVariants variants;
} BnTrapReport;

/* Fills in all but `trap`, `price` and `variants`, for the component at a point. */
BnTrapReport bn_describe_trap(const BnPlayer *player, BnView *view, BnVec3 at);

/* Whether every link into a component passes through a box. */
bool bn_is_entered_through(const BnView *view, const BnComponent *component, BnBox box);

/* Its size, the way in, and the way out that comes nearest. */
const char *bn_trap_report_text(BnPlayContext *context, const BnTrapReport *report);
