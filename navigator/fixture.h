/* What a game can switch: doors, rooms and the entities that offer links. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "geom/pose.h"

#define BN_LEAST_TRAVEL_COST 0.1
#define BN_MOST_TRAVEL_COST 8.0

typedef enum BnFixtureKind { BN_FIXTURE_DOOR, BN_FIXTURE_ROOM, BN_FIXTURE_LINK } BnFixtureKind;

typedef struct BnFixtureShape {
    const BnPlane *planes;
    int n_planes;
    bool is_away; /* of a door: where it rests when open, so that this top goes when it closes */
} BnFixtureShape;

/* It only names what the scene has anyway. A door's shapes are platforms there, a room's are rooms,
 * and devices carry the id of their link or door. */
typedef struct BnFixture {
    uint64_t id; /* several may share one; 0 for a room that cannot be switched */
    BnFixtureKind kind;
    const char *name, *classname; /* may be empty, but not NULL */
    int line;                     /* in its map, or 0 */
    double travel_cost;           /* rooms, as in BnElement; of overlapping ones the last wins */
    const BnFixtureShape *shapes; /* none for a link */
    int n_shapes;
} BnFixture;

/* With its names and shapes, in an arena that has `on_failure`. */
BnFixture bn_fixture_copy(const BnFixture *fixture, BnPose pose, BnArena *arena);

/* Empty if its planes close no volume. */
BnBox bn_fixture_shape_bounds(const BnFixtureShape *shape);
