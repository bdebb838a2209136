/* The convex parts of doors and rooms, and where a body meets them. */
#pragma once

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

/* Borrows the volumes. The index lives in `arena`. */
BnFixtureVolumes bn_index_volumes(const BnFixtureVolume *volumes, int count, BnArena *arena);

/* u. A volume lies on a floor, and not in it, if it reaches this far above it. */
#define BN_JUST_ABOVE (2 * BN_TOL_SEAM)

/* The distance of each point of a surface from a plane. */
static inline BnField bn_plane_distance_on(BnPlane plane, BnField surface) {
    return (BnField){bn_along2(bn_xy(plane.n), surface.gradient, plane.n.z),
                     plane.n.z * surface.base - plane.d};
}

/* Clips an outline to where the volume has some part between two finite heights over a surface. */
BnPolygon bn_volume_clip(const BnFixtureVolume *volume, BnPolygon outline, BnField surface,
                         BnRange heights, BnArena *scratch);

/* The outline from above of all of that part. */
BnPolygon bn_volume_slice(const BnFixtureVolume *volume, BnField surface, BnRange heights,
                          BnArena *scratch);

/* The outline of the volume's upper face that lies in the plane of a platform's cell. Empty if
 * there is none, or the cell is no platform. */
BnPolygon bn_volume_top(const BnFixtureVolume *volume, const BnCell *cell, BnArena *scratch);

/* Writes the half-planes that bound an outline, and returns their number. */
int bn_outline_lines(BnPolygon outline, BnLine *lines);

/* A straight move of a body's feet. */
typedef struct BnTrace {
    BnVec3 from, to;
    const BnBody *body; /* NULL for an upright line */
    BnRange heights;    /* of the body, over its feet */
} BnTrace;

/* Bounds all that the body passes through. */
BnBox bn_trace_bounds(const BnTrace *trace);

/* The fractions of the move along which the body overlaps the volume. For a move straight up or
 * down, that is all or none of it. */
BnRange bn_volume_trace(const BnFixtureVolume *volume, const BnTrace *trace, BnArena *scratch);
