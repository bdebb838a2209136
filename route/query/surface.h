/* What a body asks in every frame: where it is on a navmesh, how far it can move, and which walls
 * are near. A wall is any part of a polygon's outline that leads to no open polygon. Each call
 * rewinds `scratch` to where it was. */
#pragma once

#include "route/mesh/navmesh.h"

/* Whether its polygon, which may be any number, is an open one of this navmesh and holds it. */
bool bn_location_holds(const BnNavmesh *navmesh, BnLocation location);

/* Puts a location of any earlier navmesh on this one. Its polygon is only a hint, and may be any
 * number. A body that a door or a solid has come upon is moved out to the nearer side. The polygon
 * is -1, and the point as it was, if the ground has gone. */
BnLocation bn_relocate(const BnNavmesh *navmesh, BnLocation earlier, BnArena *scratch);

/* The nearest location within `extent` of a point along each axis, and never one beyond a solid.
 * Its polygon is -1 if there is none. */
BnLocation bn_locate_in_box(const BnNavmesh *navmesh, BnVec3 point, BnVec3 extent,
                            BnArena *scratch);

/* Moves straight towards a point, and along walls for as long as that brings it nearer. A move that
 * ends over a crack goes on to the far side. Where both a platform and the floor under it lead on,
 * it takes the one that is nearer to `height`. */
BnLocation bn_slide_at_height(const BnNavmesh *navmesh, BnLocation from, BnVec2 to, double height);

/* Takes the platform. */
static inline BnLocation bn_slide(const BnNavmesh *navmesh, BnLocation from, BnVec2 to) {
    return bn_slide_at_height(navmesh, from, to, BN_VOID_HEIGHT);
}

typedef struct BnWallHit {
    bool is_hit;
    double distance; /* to `stop`, as seen from above */
    BnVec2 normal;   /* of length 1 and away from the wall, or 0 if there is none */
    BnLocation stop;
} BnWallHit;

/* Follows the ground along a line, up to the first wall. */
BnWallHit bn_raycast(const BnNavmesh *navmesh, BnLocation from, BnVec2 to);

/* If there is none within `radius`, that is the distance, and it stops at `from`. */
BnWallHit bn_nearest_wall(const BnNavmesh *navmesh, BnLocation from, double radius,
                          BnArena *scratch);

typedef struct BnNearWall {
    BnSegment segment; /* the navmesh is on its left */
    double heights[2]; /* of the feet, at its ends */
    double distance;   /* from the location that was asked about, as seen from above */
} BnNearWall;

/* Writes the nearest `room` of the walls within `radius` on the same floor, the nearest first, and
 * returns their number. Those that continue each other in a line are one. Those that face away are
 * left out, and hidden ones may be. */
int bn_find_walls(const BnNavmesh *navmesh, BnLocation from, double radius, BnNearWall *walls,
                  int room, BnArena *scratch);
