/* The places at which a cheapest route can turn: corners that jut, samples along the doors where
 * cost or slope changes, the ends of cracks, and links. Between two of them it runs straight. */
#pragma once

#include "route/mesh/navmesh.h"

/* u. A point this near a door or a beam of sight is in it. */
#define BN_TOUCH (4 * BN_TOL_SHARED)

/* Sine of an angle. A way may miss being tangent to a corner by this much. */
#define BN_TANGENT_SLACK 0.01

/* The directions from one to another, counter-clockwise and less than half a turn. All, if zero. */
typedef struct BnWedge {
    BnVec2 right, left;
} BnWedge;

/* A corner is two turns, one for each way round it. */
typedef struct BnTurn {
    BnVec2 entry, exit; /* apart over a link or a crack */
    double toll;        /* the cost between them */
    BnWedge onward;     /* the ways on that are taut */
    int lane;           /* of the exit */
    int hop;            /* or -1 */
    int hand;           /* 1 for a corner on the right, -1 on the left, otherwise 0 */
} BnTurn;

/* A turn, as it is come to in one lane. */
typedef struct BnApproach {
    BnVec2 at;
    BnVec2 tangent; /* a taut way has this direction on its right; zero if any way will do */
    int turn, lane;
    int door; /* leads on to the turn's lane, or -1 */
    int next; /* the approach whose door follows that one, or -1 */
} BnApproach;

typedef struct BnTurns {
    const BnMesh *mesh;
    const BnTurn *all;
    int count;
    const BnApproach *steps; /* as `next` counts them */
    BnApproach *approaches;  /* those that a taut way can use, lane by lane */
    int *first_approach;
} BnTurns;

/* The mesh has its links. */
BnTurns bn_find_turns(const BnMesh *mesh, BnArena *arena, BnArena *scratch);

/* A point of a lane, moved a hair inward, so that no other lane can hide it. */
BnVec2 bn_just_inside(const BnMesh *mesh, int lane, BnVec2 at);

static inline bool bn_wedge_is_whole(BnWedge wedge) {
    return wedge.right.x == 0 && wedge.right.y == 0;
}
