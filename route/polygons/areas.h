/* Cuts a navmesh at the outlines of doors and rooms, once, so that closing a door or changing a
 * room's cost changes only the flags and weights of its polygons. */
#pragma once

#include "base/hash.h"
#include "route/polygons/door_zones.h"

/* The fixtures that bear on some ground, as a linked list: the doors, and then the rooms from the
 * last to the first. Lists are known by the index of their head among a block's areas, or by -1 if
 * they are empty. */
typedef struct BnArea {
    uint64_t fixture;
    union {
        double travel_cost; /* of a room, as the map has it */
        double ceiling;     /* the lowest point of a door that is overhead */
    };
    BnAreaEffect effect;
    int rest;
} BnArea;

/* For the cells of one block. */
typedef struct BnAreaCutter {
    const BnAgentSpace *agent;
    const BnBody *body; /* see BnDoorInput */
    const BnFixtureVolumes *volumes;
    BnFixtureVolumes near; /* those that can bear on the block, once `has_near` */
    bool has_near;
    BN_LIST(BnArea) areas;
} BnAreaCutter;

typedef struct BnAreaPart {
    BnPolygon shape;
    int area;
} BnAreaPart;

typedef BN_LIST(BnAreaPart) BnAreaParts;

/* Cuts polygons that lie in one cell, each of which is either walked or swum. New areas live in
 * `arena`, and the parts in `scratch`. `nearby` is as in BnDoorInput. */
BnAreaParts bn_cut_areas(BnAreaCutter *cutter, int cell, BnPolygons shapes, BnNearbyCells nearby,
                         BnArena *arena, BnArena *scratch);

/* A hash of all the volumes that can bear on ground within a rectangle. */
BnHash bn_hash_volumes_near(const BnAgentSpace *agent, const BnFixtureVolumes *volumes,
                            BnRect rect);
