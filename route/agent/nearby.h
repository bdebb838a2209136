/* Finds the cells and barriers that a body can overlap while its centre is in one cell. */
#pragma once

#include "route/agent/agent_space.h"

/* A convex region, by its extent along x, y, x + y and x - y. */
typedef struct BnOctagon {
    BnRange extents[4];
} BnOctagon;

enum { BN_OCTAGON_LINES = 8 };

typedef struct BnNearbyCell {
    int cell;
    const BnAgentCell *agent_cell;
    BnOctagon centres; /* bounds the centres from which the body can overlap this cell */
    bool is_queued;
} BnNearbyCell;

typedef BN_LIST(BnNearbyCell) BnNearbyCells;

/* The cells that the body, scaled by `scale`, can overlap while its centre is in `shape`, a part of
 * `cell`. That cell comes first. */
BnNearbyCells bn_find_nearby_cells(const BnBody *body, double scale, int cell, BnPolygon shape,
                                   const BnAgentCells *agent_cells, BnArena *scratch);

/* Cells that are made when they are first asked for. `get` leaves `scratch` as it finds it. */
typedef struct BnLazyCells {
    const BnAgentCell *(*get)(const void *user, int cell, BnArena *scratch);
    const void *user;
} BnLazyCells;

/* Likewise, along the crossings of `lazy` cells in place of the agent's own. */
BnNearbyCells bn_find_nearby_lazy_cells(const BnAgentSpace *agent, double scale, int cell,
                                        BnPolygon shape, BnLazyCells lazy, BnArena *scratch);

/* Whether some of `shape` lies behind a crossing. A body extends straight out from its centre, so
 * the search must not turn back to a floor above or below it. */
static inline bool bn_leads_away(BnPolygon shape, BnSegment crossing) {
    BnVec2 along = bn_sub2(crossing.b, crossing.a);
    double least = BN_TOL_ON * (fabs(along.x) + fabs(along.y));
    for (int i = 0; i < shape.count; i++)
        if (bn_cross2(along, bn_sub2(shape.points[i], crossing.a)) > least) return true;
    return false;
}

/* Whether more than barriers may keep the body from ground among some cells. */
typedef struct BnClearances {
    double lowest_ceiling;
    bool may_be_low; /* that is less than a body above the highest floor */
    bool may_swim;
} BnClearances;

BnClearances bn_clearances_of(const BnAgentSpace *agent, const BnNearbyCells *cells);

/* Writes those sides of `part` that lie inside `whole`, and returns their number. */
int bn_octagon_lines(const BnOctagon *part, const BnOctagon *whole, BnLine *lines);

/* A barrier, with the nearby cell that it belongs to. */
typedef struct BnNearbyBarrier {
    const BnBarrier *barrier;
    const BnNearbyCell *from;
    /* An end is exposed, and needs a cap, if no other barrier's margin covers it. */
    bool first_exposed, last_exposed;
    const BnBarrier
        *next; /* that goes on from an exposed last end with as wide a margin, or NULL */
} BnNearbyBarrier;

typedef BN_LIST(BnNearbyBarrier) BnNearbyBarriers;

/* The barriers of `cells` that the body's centre can come near: within their margin plus `spare`
 * half widths. Leaves out the mouths of cracks no wider than `max_gap`. */
BnNearbyBarriers bn_find_nearby_barriers(const BnBody *body, double spare,
                                         const BnNearbyCells *cells, double max_gap,
                                         BnArena *scratch);

/* Sets `first_exposed`, `last_exposed` and `next` of the barriers that `filter` accepts. */
typedef bool BnBarrierFilter(const BnNearbyBarrier *nearby, const void *user);
void bn_find_exposed_ends(BnNearbyBarriers *nearby, BnBarrierFilter *filter, const void *user,
                          BnArena *scratch);

/* Leaves out repeats, which arise because a wall beyond a drop is a barrier of every ledge near it.
 */
BnNearbyBarriers bn_barriers_distinct(const BnNearbyBarriers *nearby, BnArena *scratch);

/* Whether a barrier is a ledge so short that it may be only the open end of a crack, which the body
 * need not keep away from. */
bool bn_may_be_crack_mouth(const BnBarrier *barrier, double max_gap);
