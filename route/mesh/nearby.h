/* The cells that a body can cover while its centre is in one cell, found along passes. */
#pragma once

#include "route/mesh/agent_space.h"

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

/* Writes the sides of a region that lie within another, and returns how many. */
int bn_octagon_lines(const BnOctagon *part, const BnOctagon *whole, BnLine *lines);

/* A barrier as one cell sees it. */
typedef struct BnSeenBarrier {
    const BnBarrier *barrier;
    const BnNearby *from;
    bool first_juts, last_juts; /* no other barrier's margin covers that end */
} BnSeenBarrier;

typedef BN_LIST(BnSeenBarrier) BnSeenBarriers;

/* Those within their margin and `spare` more half widths, without the mouths of cracks, which are
 * no wider than `max_gap`. */
BnSeenBarriers bn_barriers_around(const BnBody *body, double spare, const BnNearbyCells *cells,
                                  const BnStand *stands, double max_gap, BnArena *scratch);

/* Sets `first_juts` and `last_juts` of those that matter. */
typedef bool BnSeenTest(const BnSeenBarrier *seen, const void *user);
void bn_find_jutting(BnSeenBarriers *seen, BnSeenTest *matters, const void *user, BnArena *scratch);

/* The first of each place. A wall beyond a drop is a barrier of every ledge that is near it. */
BnSeenBarriers bn_barriers_distinct(const BnSeenBarriers *seen, BnArena *scratch);

/* Whether it is a ledge so short that it may be only the end of a crack, and then no barrier. */
bool bn_may_be_crack_mouth(const BnBarrier *barrier, double max_gap);
