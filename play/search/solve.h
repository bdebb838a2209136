/* Searches for an order of events that leads to an exit. */
#pragma once

#include "play/search/plan.h"

typedef enum BnOutcome { BN_OUTCOME_WON, BN_OUTCOME_LOST, BN_OUTCOME_GAVE_UP } BnOutcome;

/* One search, or several that share their limit and what they have found out. The limit counts
 * work on worlds and positions, and not time, so that an answer is the same on any machine. */
typedef struct BnSolver {
    const BnPlayer *player;
    int64_t max_work; /* that the worlds may have had in all */
    int positions_left;
    BnIntMap outcomes; /* by the keys of positions */
    /* NULL if the steps are wanted. Otherwise it is enough to rejoin this, or a position that is
     * known to win. */
    const BnPlan *plan;
    BnPosition won; /* after a search that needs steps has won */
} BnSolver;

/* What a search is allowed. It comes to a few seconds. */
enum { BN_USUAL_WORK = 1600000 };

BnSolver bn_solver_new(const BnPlayer *player, int64_t more_work);

static inline bool bn_solver_is_spent(const BnSolver *solver) {
    return solver->player->worlds->work >= solver->max_work || solver->positions_left <= 0;
}

BnOutcome bn_solve(BnSolver *solver, BnPosition from);
