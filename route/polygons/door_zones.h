/* Finds where in one cell a closed door changes what the body's centre can do. */
#pragma once

#include "route/agent/nearby.h"
#include "route/polygons/volumes.h"

typedef enum BnAreaEffect {
    BN_AREA_ROOM,     /* the room's cost holds here, if it sets one */
    BN_AREA_BLOCKED,  /* the body cannot be here while the door is closed */
    BN_AREA_LOWERED,  /* it has to crouch here while the door is closed */
    BN_AREA_OVERHEAD, /* a swimmer has to stay under the closed door */
} BnAreaEffect;

/* A convex set of centres, on which one part of a door has one effect. */
typedef struct BnDoorZone {
    const BnFixtureVolume *volume;
    BnAreaEffect effect;
    const BnLine *lines;
    int n_lines;
    double tolerance; /* u: a cut this near the edge of a polygon is not to be made */
} BnDoorZone;

typedef BN_LIST(BnDoorZone) BnDoorZones;

typedef struct BnDoorInput {
    const BnAgentSpace *agent;
    const BnBody *body; /* with few sides, and no smaller than the agent's */
    const BnFixtureVolumes *volumes;
    BnNearbyCells nearby; /* that the body can overlap from the cell; empty if not yet found */
} BnDoorInput;

/* The zones that can bear on some of a cell's centres, which `bounds` holds, and which are all swum
 * or all walked. They are in the order of the volumes.  They live in `scratch`. */
BnDoorZones bn_find_door_zones(const BnDoorInput *input, int cell, BnRect bounds, bool swims,
                               BnArena *scratch);
