/* One agent's drawn-back ground, with its links. It never changes once made. */
#pragma once

#include "route/mesh/adjacency.h"
#include "route/mesh/erode.h"
#include "route/mesh/sweep.h"

/* A point of a lane. */
typedef struct BnSpot {
    int lane; /* -1 for none */
    BnVec3 at;
} BnSpot;

/* A link between two lanes. */
typedef struct BnHop {
    BnLink link;
    int from, to;
    double length, cost;
} BnHop;

/* An edge of a lane with no lane beyond it. */
typedef struct BnRim {
    BnSegment segment;
    BnVec2 outward;
    int lane;
    BnRimCause cause;
} BnRim;

typedef struct BnMesh {
    const BnWalker *walker;
    BnQuilt quilt;
    BN_LIST(const BnCellLane *) lanes; /* one for each part of the quilt */
    BnIndex index;                     /* of the lanes */
    int *islands; /* for each lane: the first of all that it can be walked to and from */
    BN_LIST(BnRim) rims;
    BnIndex rim_index;
    int *n_samples; /* for each door: where a route may bend along it; 0 unless cost or slope
                       changes, or it can double back */
    double least_cost, link_cost;
    BN_LIST(BnHop) hops; /* lane by lane, once bn_mesh_sort_hops has run */
    int *first_hop;
} BnMesh;

/* Without rims and links. */
BnMesh *bn_mesh_new(const BnWalker *walker, double link_cost, BnParallel *parallel, BnArena *arena,
                    BnArena *scratch);

/* Only some links need them. Does nothing the second time. */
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

/* The search takes a slope of up to 1 in 10 as level, which is at most 0.5% short. */
static inline bool bn_lane_is_gentle(const BnLane *lane) {
    return bn_within2(bn_lane_gradient(lane), (BnVec2){0, 0}, 0.1);
}

static inline double bn_stride_cost(const BnLane *lane, BnVec2 from, BnVec2 to) {
    return bn_lane_is_gentle(lane) ? lane->cost * bn_distance2(from, to)
                                   : bn_lane_cost(lane, from, to);
}
