/* What can be walked to in a straight line from a point, at one cost and slope. */
#pragma once

#include "route/search/nodes.h"

/* A lane that is lit, through a door of the lane before. */
typedef struct BnSightBeam {
    int door, parent; /* -1 for the first */
} BnSightBeam;

/* A straight way to a turn, and through it. */
typedef struct BnStride {
    int turn;
    float cost;
} BnStride;

typedef struct BnTrail {
    int beam, approach;
} BnTrail;

typedef struct BnSight {
    BnRect rect; /* around the lit lanes */
    int n_strides, n_beams;
    const BnStride *strides;
    const BnTrail *trails; /* for each stride */
    const BnSightBeam *beams;
    const int *lanes; /* for each beam */
} BnSight;

/* Working memory, for one thread at a time. It lives and grows in `arena`. */
typedef struct BnLooker BnLooker;
BnLooker *bn_looker_new(const BnTurns *turns, BnArena *arena);

/* From a turn's exit. The answer holds until the looker looks again. */
const BnSight *bn_look(BnLooker *looker, const BnTurn *from);

/* Likewise, with a stride to that one turn at most, or with no strides. */
const BnSight *bn_look_for_turn(BnLooker *looker, const BnTurn *from, int turn);
const BnSight *bn_look_at_lanes(BnLooker *looker, const BnTurn *from);

/* Of the last look: where the light came from, and the directions that a beam has. */
BnVec2 bn_looker_root(const BnLooker *looker);
BnWedge bn_looker_wedge(const BnLooker *looker, int beam);

/* The beam of a turn's sight that falls on a point just inside a lane, or -1. */
int bn_sight_find(const BnMesh *mesh, const BnSight *sight, const BnTurn *from, int lane,
                  BnVec2 at);

/* A copy in one block, to be freed with free(); NULL if memory ran out. */
BnSight *bn_sight_copy(const BnSight *sight);
size_t bn_sight_size(const BnSight *sight);
