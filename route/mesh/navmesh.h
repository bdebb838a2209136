/* One agent's navmesh: convex polygons, their adjacency, and off-mesh links. It never changes once
 * its links are added, so any thread may then read it. */
#pragma once

#include "route/mesh/adjacency.h"
#include "route/mesh/erode.h"
#include "route/mesh/sweep.h"

/* A point on the navmesh, and its polygon. */
typedef struct BnLocation {
    int polygon; /* -1 for none */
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
    int polygon;
    BnBoundaryCause cause;
} BnBoundaryEdge;

typedef struct BnNavmesh {
    const BnAgentSpace *agent;
    BnAdjacency adjacency;
    BN_LIST(const BnErodedPolygon *) polygons; /* one for each part of `adjacency` */
    BnIndex index;                             /* of the polygons */
    int *islands; /* for each polygon: the lowest polygon that it can be walked to and from */
    BN_LIST(BnBoundaryEdge) boundary_edges;
    BnIndex boundary_index;
    int *n_samples;  /* for each portal edge: how many points along it a route may bend at; 0 unless
                        cost or slope changes there, or a swimmer can double back */
    double min_cost; /* the least cost of any polygon, and at most 1 */
    double link_cost;             /* what each off-mesh link costs on top of its length */
    BN_LIST(BnOffMeshLink) links; /* sorted by `from`, once bn_navmesh_sort_links has run */
    int *first_link; /* polygon i has the links from first_link[i] up to first_link[i + 1] */
} BnNavmesh;

/* Makes the polygons and their adjacency, but no boundary edges and no off-mesh links. The navmesh
 * lives in `arena`. */
BnNavmesh *bn_navmesh_new(const BnAgentSpace *agent, double link_cost, BnParallel *parallel,
                          BnArena *arena, BnArena *scratch);

/* Finds the boundary edges, which only some off-mesh links need. Does nothing the second time. */
void bn_navmesh_find_boundary(BnNavmesh *navmesh, BnArena *arena, BnArena *scratch);

void bn_navmesh_add_link(BnNavmesh *navmesh, BnLinkKind kind, BnLocation from, BnLocation to,
                         double crest, BnArena *arena);
void bn_navmesh_sort_links(BnNavmesh *navmesh, BnArena *arena);

static inline const BnNavPolygon *bn_navmesh_polygon(const BnNavmesh *navmesh, int polygon) {
    return &navmesh->polygons.at[polygon]->polygon;
}

static inline const BnCell *bn_navmesh_cell(const BnNavmesh *navmesh, int polygon) {
    return bn_space_cell(navmesh->agent->space, navmesh->adjacency.cells.at[polygon]);
}

static inline BnLocation bn_navmesh_location(const BnNavmesh *navmesh, int polygon, BnVec2 at) {
    return (BnLocation){
        polygon, bn_with_z(at, bn_field_at(bn_navmesh_polygon(navmesh, polygon)->height, at))};
}

static inline BnCellLocation bn_navmesh_cell_location(const BnNavmesh *navmesh,
                                                      BnLocation location) {
    return (BnCellLocation){navmesh->adjacency.cells.at[location.polygon], location.at};
}

/* Swimming counts level distance, and walking follows the ground. */
static inline BnVec2 bn_nav_polygon_gradient(const BnNavPolygon *polygon) {
    return polygon->water == BN_SWIM ? (BnVec2){0, 0} : polygon->height.gradient;
}

static inline double bn_walk_length(const BnNavPolygon *polygon, BnVec2 from, BnVec2 to) {
    BnVec2 way = bn_sub2(to, from);
    double rise = bn_dot2(bn_nav_polygon_gradient(polygon), way);
    return sqrt(bn_dot2(way, way) + rise * rise);
}

static inline double bn_walk_cost(const BnNavPolygon *polygon, BnVec2 from, BnVec2 to) {
    return polygon->cost * bn_walk_length(polygon, from, to);
}

/* The search takes a slope of up to 1 in 10 as level, so a length is at most 0.5% too short. */
static inline bool bn_nav_polygon_is_gentle(const BnNavPolygon *polygon) {
    return bn_within2(bn_nav_polygon_gradient(polygon), (BnVec2){0, 0}, 0.1);
}

/* As bn_walk_cost, but a gentle slope counts as level. */
static inline double bn_search_cost(const BnNavPolygon *polygon, BnVec2 from, BnVec2 to) {
    return bn_nav_polygon_is_gentle(polygon) ? polygon->cost * bn_distance2(from, to)
                                             : bn_walk_cost(polygon, from, to);
}
