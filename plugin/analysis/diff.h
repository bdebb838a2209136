/* Compares two versions of a map: the ground, connections and goals that one agent gained and
 * lost. */
#pragma once

#include "export/common/change.h"
#include "map/game/variants.h"
#include "navigator/router/router.h"
#include "plugin/config/agents.h"

/* One connected area of changed ground. */
typedef struct BnChangedPlace {
    double area; /* u^2, seen from above */
    BnVec3 at;   /* on its largest piece */
    BnBox bounds;
} BnChangedPlace;

/* An item, monster or exit of both versions that is reached from the start in only one. */
typedef struct BnChangedGoal {
    const BnEntity *entity; /* in the later map */
    BnVec3 at;
    BnBlocker blocker; /* in the version where it is not reached */
} BnChangedGoal;

/* The level can be finished in only one of the versions. All but `variants` is of the other. */
typedef struct BnChangedFinish {
    BnVariants variants; /* 0 if there is no such change */
    char *cause;
    char *text; /* as in "the level can no longer be finished on hard: ..." */
    int line;   /* of the entity at the root of the cause, or 0 */
    BnVec3 at;
} BnChangedFinish;

/* What only one of the versions has. */
typedef struct BnDiffSide {
    double area;         /* u^2 of ground that the agent can use */
    GArray *pieces;      /* BnChangedPiece: that ground */
    GArray *places;      /* BnChangedPlace, the largest first */
    GArray *connections; /* BnChangedConnection */
    GArray *goals;       /* BnChangedGoal */
    BnChangedFinish finish;
} BnDiffSide;

typedef struct BnDiff {
    BnDiffSide gained, lost;
} BnDiff;

/* Finds the ground and the connections; bn_playtest_diff adds the rest. Any thread. NULL and
 * `error` if it is stopped or memory runs out. */
BnDiff *bn_diff_new(BnGround *before, BnGround *after, const BnProfile *profile,
                    const BnRouterOptions *options, GError **error);
BnDiff *bn_diff_empty_new(void);
void bn_diff_free(BnDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnDiff, bn_diff_free)

bool bn_diff_is_empty(const BnDiff *diff);

/* One line about each, as in "lost 4096 square units of ground at 64,64,0". Free with g_free. */
char *bn_changed_place_text(const BnChangedPlace *place, bool gained);
char *bn_changed_connection_text(const BnChangedConnection *connection, bool gained,
                                 const char *agent);
char *bn_changed_goal_text(const BnChangedGoal *goal, bool gained, const char *agent);
