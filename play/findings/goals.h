/* Judges each item, monster, exit and start in one variant, without following the order of events.
 */
#pragma once

#include "play/findings/finding.h"
#include "play/findings/players.h"
#include "plugin/analysis/reach.h"
#include "plugin/analysis/spawn.h"

/* How a goal is had. */
typedef enum BnMeans {
    BN_MEANS_NONE,
    BN_MEANS_PRICE,
    BN_MEANS_GIVEN, /* by the level's logic, as the starting inventory is */
    BN_MEANS_ARRIVES,
    BN_MEANS_SHOT,
    BN_MEANS_TOUCHED,
} BnMeans;

const char *bn_means_name(BnMeans means); /* "price", "given" ...; NULL for none */

const char *bn_price_text(unsigned price); /* "through slime" ... */

typedef struct BnJudgement {
    BnMeans means;
    unsigned price; /* BnPrice */
    BnSpawnFault fault;
} BnJudgement;

typedef struct BnJudge {
    BnPlayer player;
    BnView *view;
    BnPoints origins; /* the feet of each start */
} BnJudge;

BnJudge bn_judge_new(const BnPlayer *player, const BnProfile *body, BnPoints origins);

BnJudgement bn_judge_goal(const BnJudge *judge, const BnGoal *goal);

/* Reports a point entity that is stuck in a solid or falls out of the level, and says which. */
BnSpawnFault bn_check_spawn(const BnJudge *judge, const BnEntity *entity, BnPlayFindings *findings);

/* Likewise for a start, which also needs ground that the agent can stand on. */
void bn_check_start(const BnJudge *judge, const BnEntity *start, BnPlayFindings *findings);

/* Reports a walking monster that gets to no ground that the player does, and says if it is one. */
bool bn_check_confinement(const BnJudge *judge, const BnGoal *goal, BnPlayFindings *findings);

/* The BnPrice at which a trap can be left for one of the boxes, or for its way in; or 0. */
unsigned bn_price_of_way_out(const BnJudge *judge, const BnTrap *trap, const BnBoxes *ways_out);
