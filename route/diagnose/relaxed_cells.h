/* The cells with the agent's limits lifted: every join is a crossing, and each barrier records the
 * violation in crossing it. The bottleneck graph is built from these. */
#pragma once

#include "route/diagnose/violation.h"

typedef struct BnRelaxedCells {
    BnAgentCells all;   /* for each cell: its crossings, whatever their rise */
    BnAgentCells level; /* for each cell: its crossings within a step, and its barriers */
    const BnViolation *
        *barrier_violations; /* for each of those barriers: the violation in crossing it */
} BnRelaxedCells;

BnRelaxedCells bn_relaxed_cells_new(const BnAgentSpace *agent, BnArena *arena, BnArena *scratch);
