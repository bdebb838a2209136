/* Finds which parts of a polygon's outline were eroded from open barriers, where links can start.
 */
#pragma once

#include "geom/index.h"
#include "route/agent/body.h"

/* The barrier from which a polygon's edge was eroded. It matters only for boundary edges, and is
 * all zero unless the barrier is open and the agent takes links. */
typedef struct BnBoundaryCause {
    float setback; /* u from the edge to the barrier */
    bool open;     /* see BnBarrier */
} BnBoundaryCause;

/* All zero, for any polygon that no open barrier is near. */
extern const BnBoundaryCause bn_no_causes[BN_POLYGON_MAX_POINTS];

/* As in BnBarrier. */
typedef struct BnOpenBarrier {
    BnSegment segment;
    double margin;
} BnOpenBarrier;

typedef BN_LIST(BnOpenBarrier) BnOpenBarriers;

typedef struct BnCauseFinder {
    const BnBody *body;
    const BnOpenBarrier *barriers;
    BnIndex index; /* of their margins */
    BnArena *arena;
} BnCauseFinder;

/* Borrows `barriers`. It and its results live in `arena`. */
BnCauseFinder bn_cause_finder(const BnBody *body, BnOpenBarriers barriers, BnArena *arena);

/* The cause of each edge. An edge that is open only in part gets more vertices first. */
const BnBoundaryCause *bn_find_causes(const BnCauseFinder *finder, BnPolygon *shape);
