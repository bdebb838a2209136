/* All that is worth telling the mapper, in one list: the build's warnings, the broken promises and
 * the playtest's findings. Main thread only.
 *
 * Signals:
 *   "changed"  the list has been made anew, or the playtest's status has changed
 *   "chosen"   `chosen` has changed */
#pragma once

#include "plugin/report/warning_tree.h"
#include "ui/model/play_query.h"

typedef enum BnSeverity {
    BN_SEVERITY_GRAVE, /* the level cannot be compiled, or played as it is meant to be */
    BN_SEVERITY_WARNING,
    BN_SEVERITY_NOTE,
} BnSeverity;

typedef struct BnProblem {
    char *key;        /* the same from build to build */
    const char *code; /* as the command line prints it */
    BnSeverity severity;
    int rank; /* of its code; the worst is 0 */
    char *title, *detail;
    bool has_place;
    BnVec3 at;
    /* It is one of these three. */
    const BnWarningNode *warning;
    const BnPromise *promise;
    const BnPlayFinding *finding;
} BnProblem;

#define BN_TYPE_PROBLEMS (bn_problems_get_type())
G_DECLARE_FINAL_TYPE(BnProblems, bn_problems, BN, PROBLEMS, GObject)

/* Public, read-only. */
struct _BnProblems {
    GObject parent;
    BnViewState *view_state;
    BnBackgroundQuery *play;
    const BnPlayQuery *played; /* the answer that the findings are of, or NULL */
    GArray *all;               /* BnProblem: the worst first, and the notes last */
    int n_warnings;            /* those that are no notes */
    const BnProblem *chosen;   /* may be NULL */
    GPtrArray *nodes;          /* BnWarningNode */
};

/* `view_state` must outlast it. `play` is of BnPlayQuery. */
BnProblems *bn_problems_new(BnViewState *view_state, BnBackgroundQuery *play);

static inline const BnProblem *bn_problem_at(const BnProblems *self, int index) {
    return &g_array_index(self->all, BnProblem, index);
}

/* -1 for none. It lasts until the list is made anew. */
void bn_problems_choose(BnProblems *self, int index);

/* Whether more may be added, because the first build or a slow playtest has yet to end. */
bool bn_problems_are_pending(const BnProblems *self);
