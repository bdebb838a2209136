/* One agent's navmesh: convex polygons, their adjacency, and off-mesh links. It never changes once
 * its links are added, so any thread may then read it. */
#pragma once

#include "route/mesh/adjacency.h"
#include "route/mesh/erode.h"
#include "route/mesh/sweep.h"

/* A point on the navmesh, and its polygon. */
typedef struct BnSpot {
    int lane; /* -1 for none */
    BnVec3 at;
} BnSpot;

/* An off-mesh link, with the polygons that it leads from and to. */
typedef struct BnHop {
    BnLink link;
    int from, to;
    double length, cost;
} BnHop;

/* A part of a polygon's outline with no polygon beyond it. */
typedef struct BnRim {
    BnSegment segment;
    BnVec2 outward;
    int lane;
    BnRimCause cause;
} BnRim;

typedef struct BnMesh {
    const BnWalker *walker;
    BnQuilt quilt;
    BN_LIST(const BnCellLane *) lanes; /* one for each part of `adjacency` */
    BnIndex index;                     /* of the polygons */
    int *islands; /* for each polygon: the lowest polygon that it can be walked to and from */
    BN_LIST(BnRim) rims;
    BnIndex rim_index;
    int *n_samples; /* for each portal edge: how many points along it a route may bend at; 0 unless
                       cost or slope changes there, or a swimmer can double back */
    double least_cost, link_cost;
    BN_LIST(BnHop) hops; /* sorted by `from`, once bn_navmesh_sort_links has run */
    int *first_hop;
} BnMesh;

/* Makes the polygons and their adjacency, but no boundary edges and no off-mesh links. The navmesh
 * lives in `arena`. */
BnMesh *bn_mesh_new(const BnWalker *walker, double link_cost, BnParallel *parallel, BnArena *arena,
                    BnArena *scratch);

/* Finds the boundary edges, which only some off-mesh links need. Does nothing the second time. */
void bn_mesh_find_rims(BnMesh *mesh, BnArena *arena, BnArena *scratch);

void bn_mesh_add_hop(BnMesh *mesh, BnLinkKind kind, BnSpot from, BnSpot to, double crest,
                     BnArena *arena);
void bn_mesh_sort_hops(BnMesh *mesh, BnArena *arena);

static inline const BnLane *bn_mesh_lane(const BnMesh *mesh, int lane) {
    return &mesh->lanes.at[lane]->lane;
}

static inline const BnCell *bn_mesh_cell(const BnMesh *mesh, int lane) {
    return bn_space_cell(mesh->walker->space, mesh->quilt.cells.at[lane]);
}

static inline BnSpot bn_mesh_spot(const BnMesh *mesh, int lane, BnVec2 at) {
    return (BnSpot){lane, bn_with_z(at, bn_field_at(bn_mesh_lane(mesh, lane)->height, at))};
}

static inline BnFoothold bn_mesh_foothold(const BnMesh *mesh, BnSpot spot) {
    return (BnFoothold){mesh->quilt.cells.at[spot.lane], spot.at};
}

/* Swimming counts level distance, and walking follows the ground. */
static inline BnVec2 bn_lane_gradient(const BnLane *lane) {
    return lane->water == BN_SWIM ? (BnVec2){0, 0} : lane->height.gradient;
}

static inline double bn_lane_length(const BnLane *lane, BnVec2 from, BnVec2 to) {
    BnVec2 way = bn_sub2(to, from);
    double rise = bn_dot2(bn_lane_gradient(lane), way);
    return sqrt(bn_dot2(way, way) + rise * rise);
}

static inline double bn_lane_cost(const BnLane *lane, BnVec2 from, BnVec2 to) {
    return lane->cost * bn_lane_length(lane, from, to);
}

/* The search takes a slope of up to 1 in 10 as level, which makes a length at most 0.5% too short.
 */
static inline bool bn_lane_is_gentle(const BnLane *lane) {
    return bn_within2(bn_lane_gradient(lane), (BnVec2){0, 0}, 0.1);
}

static inline double bn_stride_cost(const BnLane *lane, BnVec2 from, BnVec2 to) {
    return bn_lane_is_gentle(lane) ? lane->cost * bn_distance2(from, to)
                                   : bn_lane_cost(lane, from, to);
}
