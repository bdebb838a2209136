/* Collision tests of the agent's body against the cells: swept along a line, or overhanging a
 * ledge. */
#pragma once

#include "geom/ranges.h"
#include "route/agent/agent_space.h"

/* The fractions of a cell's edge along which a portal leads to free space from `low` up to `high`.
 */
BnRange bn_portal_free(const BnSpace *space, int cell, const BnPortal *portal, BnField low,
                       BnField high);

/* Adds, as barriers, the solids beyond a ledge that a body could hit while it stands in `cell` and
 * overhangs the ledge. */
void bn_find_barriers_beyond(const BnAgentSpace *agent, int cell, BnSegment ledge, BnArena *scratch,
                             BnBarriers *barriers);

/* Adds, as barriers, the walls at the ends of a crack that is stepped over. No walkable floor
 * borders them, so they would otherwise be missed. */
void bn_find_walls_in_crack(const BnAgentSpace *agent, int cell, BnSegment lip, double gap,
                            BnArena *scratch, BnBarriers *barriers);

/* The swept body is slightly smaller than the erosion radius, so that it is clear on the very
 * boundary of the navmesh. */
static inline double bn_swept_radius(const BnAgentSpace *agent) {
    double slack = BN_TOL_LIMIT / 2 + (agent->body.box ? 0 : BN_TOL_ROUND);
    return bn_max(agent->body.radius - slack, BN_TOL_SHARED);
}

typedef struct BnClearance {
    bool clear;
    double floor, ceiling; /* the highest floor and the lowest ceiling that the body passes */
    int last_cell;         /* the cell in which the sweep ends */
    double solid_floor;    /* the highest floor that is no platform */
} BnClearance;

/* Sweeps the body along a level segment that starts in `cell`, and tells whether the space between
 * two heights is free all the way. */
BnClearance bn_sweep(const BnAgentSpace *agent, int cell, BnSegment path, BnRange heights,
                     BnArena *scratch);

/* Whether a level line from within `cell` meets no solid. */
bool bn_line_is_free(const BnAgentSpace *agent, int cell, BnSegment line, double z,
                     BnArena *scratch);

/* A point at which to stand or swim, and its cell. Unlike a BnLocation, it need not be on the
 * navmesh. */
typedef struct BnCellLocation {
    int cell;
    BnVec3 at;
} BnCellLocation;
