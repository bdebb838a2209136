/* Convex parts of cells, and the doors between them. */
#pragma once

#include "route/mesh/agent_space.h"

typedef struct BnDoor {
    BnSegment segment; /* on the outline of `from`; its right end first on the way out */
    int from, to;
    const BnPass *pass; /* NULL within a cell */
} BnDoor;

static inline bool bn_door_has_crack(const BnDoor *door) {
    const BnPass *pass = door->pass;
    return pass && !(bn_within2(pass->near.a, pass->far.a, BN_TOL_SHARED) &&
                     bn_within2(pass->near.b, pass->far.b, BN_TOL_SHARED));
}

/* Where it lies on the outline of `to`. */
static inline BnSegment bn_door_far(const BnDoor *door) {
    if (!bn_door_has_crack(door)) return door->segment;
    const BnPass *pass = door->pass;
    return bn_segment_part(pass->far, (BnRange){bn_segment_fraction(pass->near, door->segment.a),
                                                bn_segment_fraction(pass->near, door->segment.b)});
}

typedef struct BnQuilt {
    BN_LIST(BnPolygon) shapes; /* cell by cell */
    BN_LIST(int) cells;        /* of each */
    int *first_of_cell;        /* the parts of cell i are from this at i up to this at i + 1 */
    BN_LIST(BnDoor) doors;
    int *first_door; /* likewise, for each part */
} BnQuilt;

/* Once all parts are there, finds the doors: within each cell, and along its passes. */
void bn_quilt_connect(BnQuilt *quilt, const BnStand *stands, int n_cells, BnArena *arena,
                      BnArena *scratch);

/* The shares of a segment along which an edge of a shape runs, in the same or the other direction.
 */
BnRange bn_shape_along(BnPolygon shape, BnSegment segment, bool same_direction);

/* The part of a cell that is nearest to a point, or -1 if it has none. */
int bn_quilt_nearest(const BnQuilt *quilt, int cell, BnVec2 point, BnVec2 *nearest);
