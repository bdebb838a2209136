/* Fixtures are what a game can switch: doors, rooms and the entities that offer off-mesh links. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "geom/pose.h"
#include "route/switches.h"

#define BN_MIN_TRAVEL_COST 0.1
#define BN_MAX_TRAVEL_COST 8.0

typedef enum BnFixtureKind { BN_FIXTURE_DOOR, BN_FIXTURE_ROOM, BN_FIXTURE_LINK } BnFixtureKind;

/* A convex solid. */
typedef struct BnFixtureShape {
    const BnPlane *planes;
    int n_planes;
    bool is_away; /* marks where a door rests when open: ground on it goes when the door closes */
    BnBox bounds; /* set by a scene and on reading; empty if the planes close no volume */
} BnFixtureShape;

/* A fixture adds no geometry: it gives an id to what the scene has anyway. A door's shapes are
 * platform elements of the scene, a room's are room elements, and each device carries the id of its
 * link or door. */
typedef struct BnFixture {
    uint64_t id; /* several may share one; 0 for a room that cannot be switched */
    BnFixtureKind kind;
    const char *name, *classname; /* may be empty, but not NULL */
    int line;                     /* in its map, or 0 */
    double travel_cost;           /* rooms, as in BnElement; of overlapping ones the last wins */
    const BnFixtureShape *shapes; /* none for a link */
    int n_shapes;
} BnFixture;

/* A deep copy of one whose shapes have no bounds yet. */
BnFixture bn_fixture_with_bounds(const BnFixture *fixture, BnArena *arena);

/* A deep copy of one whose shapes have them, moved by `pose`. */
BnFixture bn_fixture_copy(const BnFixture *fixture, BnPose pose, BnArena *arena);

/* The travel cost that a room has under these switches. 0 if it sets none, or is no room. */
double bn_fixture_cost(const BnFixture *fixture, const BnSwitches *switches);
