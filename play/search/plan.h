/* A plan is a list of steps that was played through, with the pieces that each depends on. Whether
 * it also works from another state, or on another skill, can then mostly be told without building
 * any world. */
#pragma once

#include "play/search/position.h"
#include "play/world/rough_way.h"

typedef BN_LIST(const BnStep *) BnSteps;

/* From the first to `last`, in the context's arena. */
BnSteps bn_list_steps(const BnPlayer *player, const BnStep *last);

typedef struct BnPlan {
    const BnLevel *level;
    BnSteps steps;
    BnInts *pieces; /* for each step */
} BnPlan;

BnPlan bn_plan_of(const BnPlayer *player, const BnStep *last);

/* Where following a plan ends. */
typedef struct BnPlanCheck {
    int step;                /* the first that may not work, or their count */
    const BnVariable *state; /* before it */
} BnPlanCheck;

/* Follows the plan from the place where the step `first` sets out. The player may be another
 * variant's. The event of the step `skipped`, unless that is -1, is left out. */
BnPlanCheck bn_follow_plan(const BnPlayer *player, const BnPlan *plan, BnPlanCheck first,
                           int skipped);

/* Whether that ends at an exit. */
bool bn_plan_wins(const BnPlayer *player, const BnPlan *plan, BnPlanCheck first);

/* Whether the position leads to some step from which the plan wins. */
bool bn_rejoins_plan(const BnPlayer *player, const BnPlan *plan, const BnPosition *position);

/* The pieces that a step depends on once the player is there: for its shot, or its entity's place.
 */
BnInts bn_pieces_at_spot(const BnPlayer *player, const BnStep *step);

/* Whether each of those pieces stands in `state` as it does in the view, or less in the way. */
bool bn_pieces_allow(const BnPlayer *player, const BnVariable *state, const BnView *view,
                     const BnInts *pieces);
