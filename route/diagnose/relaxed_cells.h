/* The first stage of the bottleneck graph: the cells with the agent's limits lifted. Every join is
 * a crossing, and each barrier records the violation in crossing it. */
#pragma once

#include "route/agent/nearby.h"
#include "route/diagnose/bottleneck_graph.h"
#include "route/diagnose/violation.h"

/* In half widths of the body. The two sides of a gap that is too narrow are at most this far apart.
 */
#define BN_WHOLE_WIDTH 2.0

typedef struct BnRelaxedCell {
    BnAgentCell level;             /* only its crossings within a step, and its barriers */
    const BnViolation *violations; /* for each of those barriers */
    BnCrossings crossings;         /* whatever their rise */
} BnRelaxedCell;

/* Whether a cell is in the bottleneck graph. */
bool bn_is_terrain(const BnAgentSpace *agent, int cell);

/* Here and in the later stages, the result lives as long as the graph, and `scratch` is left as it
 * was. */
const BnRelaxedCell *bn_relaxed_cell(const BnBottleneckGraph *graph, int cell, BnArena *scratch);

/* The relaxed cells that a narrow gap can span from a cell. They are listed in `scratch`. */
BnNearbyCells bn_relaxed_cells_near(const BnBottleneckGraph *graph, int cell, BnArena *scratch);

/* For one of the cells in that list. */
static inline const BnRelaxedCell *bn_as_relaxed_cell(const BnNearbyCell *near) {
    return (const BnRelaxedCell *)near->agent_cell;
}
