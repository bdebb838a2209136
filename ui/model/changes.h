/* Compares the open map with an earlier version, in the background. That is the version before the
 * last save by another editor, until the map is edited here, and otherwise the one on disk. */
#pragma once

#include "plugin/analysis/diff.h"
#include "plugin/analysis/reach.h"
#include "ui/model/background_query.h"

typedef struct BnChangeQuery {
    BnQuery query;
    BnBuildJob *earlier;
    int save;       /* which of the other editor's saves it is about, from 1; or else 0 */
    bool is_edited; /* the versions' texts differ */
    bool is_whole;  /* for every agent and mode, and not only the player's main one */
    const BnAgent *player;
    BnDiff **diffs;        /* for each agent; NULL for those that were not compared */
    bool has_lost_start;   /* so the diffs say nothing of items or of finishing */
    const BnWarning *leak; /* that only the later version has, or NULL */
} BnChangeQuery;

#define BN_TYPE_CHANGES (bn_changes_get_type())
G_DECLARE_FINAL_TYPE(BnChanges, bn_changes, BN, CHANGES, GObject)

/* Public, read-only. */
struct _BnChanges {
    GObject parent;
    BnViewState *view_state;
    BnBackgroundQuery *background_query; /* of BnChangeQuery */
    int save;                            /* as that of the last query that was prepared */
    bool is_listed;

    BnSnapshot *on_disk, *before_save; /* may be NULL */
    int n_saves;
};

/* `view_state` must outlast it. */
BnChanges *bn_changes_new(BnViewState *view_state);

/* While they are listed, every agent's changes are found. At other times only the player's are, and
 * only after a save by another editor. */
void bn_changes_set_listed(BnChanges *self, bool listed);

/* The player's, or NULL if the versions are the same. */
const BnDiff *bn_players_diff(const BnChangeQuery *answer);

BnGoalKind bn_changed_goal_kind(const BnChangeQuery *answer, const BnChangedGoal *goal);

/* "1 exit, 28 items and 3 monsters", or NULL if there is nothing. Free with g_free. */
char *bn_changes_summary(const BnChangeQuery *answer, const BnDiffSide *changes);
