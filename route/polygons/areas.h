/* Cuts a navmesh at the outlines of doors and rooms, once, so that closing a door or changing a
 * room's cost changes only the flags and weights of its polygons. */
#pragma once

#include "base/hash.h"
#include "route/agent/agent_space.h"

typedef enum BnFixtureRole {
    BN_ROLE_ROOM,
    BN_ROLE_DOOR, /* where a door is solid when it is closed */
    BN_ROLE_AWAY, /* where a door rests when it is open; the ground on it goes when it closes */
} BnFixtureRole;

/* One convex part of a door or a room. */
typedef struct BnFixtureVolume {
    uint64_t fixture;
    BnFixtureRole role;
    double travel_cost; /* of a room; 0 if it sets none */
    const BnPlane *planes;
    int n_planes;
    BnBox bounds;
} BnFixtureVolume;

/* Rooms are in the scene's order, in which the last that sets a cost wins. */
typedef struct BnFixtureVolumes {
    const BnFixtureVolume *at;
    BnIndex index;
} BnFixtureVolumes;

typedef enum BnAreaEffect {
    BN_AREA_ROOM,    /* the room's cost holds here, if it sets one */
    BN_AREA_BLOCKED, /* the body cannot be here while the door is closed */
    BN_AREA_LOWERED, /* it has to crouch here while the door is closed */
} BnAreaEffect;

/* The fixtures that bear on some ground, as a linked list from the last to the first. Lists are
 * known by the index of their head among a block's areas, or by -1 if they are empty. */
typedef struct BnArea {
    uint64_t fixture;
    double travel_cost; /* as the map has it */
    BnAreaEffect effect;
    int rest;
} BnArea;

typedef struct BnAreaCutter {
    const BnAgentSpace *agent;
    const BnBody *body; /* with few sides, and no smaller than the agent's */
    const BnFixtureVolumes *volumes;
    BN_LIST(BnArea) areas;
} BnAreaCutter;

typedef struct BnAreaPart {
    BnPolygon shape;
    int area;
} BnAreaPart;

typedef BN_LIST(BnAreaPart) BnAreaParts;

/* Cuts polygons that lie in one cell. New areas live in `arena`, and the parts in `scratch`. */
BnAreaParts bn_cut_areas(BnAreaCutter *cutter, const BnCell *cell, BnPolygons shapes,
                         BnArena *arena, BnArena *scratch);

/* A hash of all the volumes that can bear on ground within a rectangle. */
BnHash bn_hash_volumes_near(const BnAgentSpace *agent, const BnFixtureVolumes *volumes,
                            BnRect rect);
