/* One agent's navmesh: convex polygons, their adjacency, and off-mesh links. It never changes once
 * its links are added, so any thread may then read it. */
#pragma once

#include "route/mesh/adjacency.h"
#include "route/mesh/erode.h"
#include "route/mesh/sweep.h"

/* A point on the navmesh, and its polygon. */
typedef struct BnLocation {
    int lane; /* -1 for none */
    BnVec3 at;
} BnLocation;

/* An off-mesh link, with the polygons that it leads from and to. */
typedef struct BnOffMeshLink {
    BnLink link;
    int from, to;
    double length, cost;
} BnOffMeshLink;

/* A part of a polygon's outline with no polygon beyond it. */
typedef struct BnBoundaryEdge {
    BnSegment segment;
    BnVec2 outward;
    int lane;
    BnBoundaryCause cause;
} BnBoundaryEdge;

typedef struct BnNavmesh {
    const BnAgentSpace *walker;
    BnAdjacency quilt;
    BN_LIST(const BnErodedPolygon *) lanes; /* one for each part of `adjacency` */
    BnIndex index;                          /* of the polygons */
    int *islands; /* for each polygon: the lowest polygon that it can be walked to and from */
    BN_LIST(BnBoundaryEdge) rims;
    BnIndex rim_index;
    int *n_samples; /* for each portal edge: how many points along it a route may bend at; 0 unless
                       cost or slope changes there, or a swimmer can double back */
    double least_cost, link_cost;
    BN_LIST(BnOffMeshLink) hops; /* sorted by `from`, once bn_navmesh_sort_links has run */
    int *first_hop;
} BnNavmesh;

/* Makes the polygons and their adjacency, but no boundary edges and no off-mesh links. The navmesh
 * lives in `arena`. */
BnNavmesh *bn_navmesh_new(const BnAgentSpace *walker, double link_cost, BnParallel *parallel,
                          BnArena *arena, BnArena *scratch);

/* Finds the boundary edges, which only some off-mesh links need. Does nothing the second time. */
void bn_navmesh_find_boundary(BnNavmesh *mesh, BnArena *arena, BnArena *scratch);

void bn_navmesh_add_link(BnNavmesh *mesh, BnLinkKind kind, BnLocation from, BnLocation to,
                         double crest, BnArena *arena);
void bn_navmesh_sort_links(BnNavmesh *mesh, BnArena *arena);

static inline const BnNavPolygon *bn_navmesh_polygon(const BnNavmesh *mesh, int lane) {
    return &mesh->lanes.at[lane]->lane;
}

static inline const BnCell *bn_navmesh_cell(const BnNavmesh *mesh, int lane) {
    return bn_space_cell(mesh->walker->space, mesh->quilt.cells.at[lane]);
}

static inline BnLocation bn_navmesh_location(const BnNavmesh *mesh, int lane, BnVec2 at) {
    return (BnLocation){lane,
                        bn_with_z(at, bn_field_at(bn_navmesh_polygon(mesh, lane)->height, at))};
}

static inline BnCellLocation bn_navmesh_cell_location(const BnNavmesh *mesh, BnLocation spot) {
    return (BnCellLocation){mesh->quilt.cells.at[spot.lane], spot.at};
}

/* Swimming counts level distance, and walking follows the ground. */
static inline BnVec2 bn_nav_polygon_gradient(const BnNavPolygon *lane) {
    return lane->water == BN_SWIM ? (BnVec2){0, 0} : lane->height.gradient;
}

static inline double bn_walk_length(const BnNavPolygon *lane, BnVec2 from, BnVec2 to) {
    BnVec2 way = bn_sub2(to, from);
    double rise = bn_dot2(bn_nav_polygon_gradient(lane), way);
    return sqrt(bn_dot2(way, way) + rise * rise);
}

static inline double bn_walk_cost(const BnNavPolygon *lane, BnVec2 from, BnVec2 to) {
    return lane->cost * bn_walk_length(lane, from, to);
}

/* The search takes a slope of up to 1 in 10 as level, which makes a length at most 0.5% too short.
 */
static inline bool bn_nav_polygon_is_gentle(const BnNavPolygon *lane) {
    return bn_within2(bn_nav_polygon_gradient(lane), (BnVec2){0, 0}, 0.1);
}

static inline double bn_search_cost(const BnNavPolygon *lane, BnVec2 from, BnVec2 to) {
    return bn_nav_polygon_is_gentle(lane) ? lane->cost * bn_distance2(from, to)
                                          : bn_walk_cost(lane, from, to);
}
