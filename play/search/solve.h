/* Searches for an order of events that leads to an exit. */
#pragma once

#include "play/search/position.h"

typedef enum BnOutcome { BN_OUTCOME_WON, BN_OUTCOME_LOST, BN_OUTCOME_GAVE_UP } BnOutcome;

/* One search, or several that share their limit and what they have found out. The limit counts
 * worlds and positions, and not time, so that an answer is the same on any machine. */
typedef struct BnSolver {
    const BnPlayer *player;
    int max_views; /* that the worlds may have in all */
    int positions_left;
    BnIntMap outcomes; /* by the keys of positions */
    bool needs_steps;  /* or else a position that is known to win ends the search */
    BnPosition won;    /* after a search that needs steps has won */
} BnSolver;

/* `share` is a fraction of the usual limit. */
BnSolver bn_solver_new(const BnPlayer *player, double share);

static inline bool bn_solver_is_spent(const BnSolver *solver) {
    return solver->player->worlds->views.count >= solver->max_views || solver->positions_left <= 0;
}

BnOutcome bn_solve(BnSolver *solver, BnPosition from);
