/* The cells that a body can cover while its centre is in one cell, found along passes. */
#pragma once

#include "route/walker.h"

/* A convex region, by its extent along x, y, x + y and x - y. */
typedef struct BnOctagon {
    BnRange extents[4];
} BnOctagon;

enum { BN_OCTAGON_LINES = 8 };

typedef struct BnNearby {
    int cell;
    BnOctagon centres; /* holds all those from which the body gets there */
    bool waiting;
} BnNearby;

typedef BN_LIST(BnNearby) BnNearbyCells;

/* The body is `share` times its size. The cell itself comes first. */
BnNearbyCells bn_cells_around(const BnBody *body, double share, int cell, BnPolygon shape,
                              const BnStand *stands, BnArena *scratch);

void bn_octagon_lines(const BnOctagon *octagon, BnLine lines[BN_OCTAGON_LINES]);

/* Whether a segment comes within a body of `share` times its size of the region, roughly. */
bool bn_octagon_near(const BnOctagon *octagon, const BnBody *body, double share, BnSegment segment);

/* A barrier as one cell sees it. */
typedef struct BnSeenBarrier {
    const BnBarrier *barrier;
    const BnNearby *from;
    bool first_juts, last_juts; /* no other barrier's margin covers that end */
} BnSeenBarrier;

typedef BN_LIST(BnSeenBarrier) BnSeenBarriers;

/* Without the mouths of cracks, which are no wider than `max_gap`. */
BnSeenBarriers bn_barriers_around(const BnBody *body, double share, const BnNearbyCells *cells,
                                  const BnStand *stands, double max_gap, BnArena *scratch);

/* The first of each place. A wall beyond a drop is a barrier of every ledge that is near it. */
BnSeenBarriers bn_barriers_distinct(const BnSeenBarriers *seen, BnArena *scratch);
