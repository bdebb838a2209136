/* The nodes of the visibility graph. A cheapest route runs straight, and bends only at these:
 * reflex vertices of the navmesh, samples along the portal edges where cost or slope changes, the
 * ends of cracks, and off-mesh links. */
#pragma once

#include "route/mesh/navmesh.h"

/* u. A point this near to a portal edge or a view cone counts as on it. */
#define BN_VIS_TOLERANCE (4 * BN_TOL_SHARED)

/* The sine of the angle by which a line may miss being tangent to a reflex vertex. */
#define BN_TANGENT_SLACK 0.01

/* The directions from `right` counter-clockwise to `left`, less than 180 degrees. All directions,
 * if the vectors are zero. */
typedef struct BnWedge {
    BnVec2 right, left;
} BnWedge;

/* A node of the visibility graph. A reflex vertex has two: one for passing it on each side. */
typedef struct BnVisNode {
    BnVec2 entry, exit;  /* they differ only across an off-mesh link or a crack */
    double through_cost; /* from `entry` to `exit` */
    BnWedge onward;      /* the directions in which a taut route can leave */
    int polygon;         /* which holds `exit` */
    int link;            /* the off-mesh link that it stands for, or -1 */
    int side; /* 1 for a reflex vertex on the route's right, -1 on its left, otherwise 0 */
} BnVisNode;

/* A node as seen from one polygon. A reflex vertex has one of these in each polygon of its fan. */
typedef struct BnApproach {
    BnVec2 at;
    BnVec2 tangent; /* a taut route arrives with this direction on its right; zero if it may come
                       from anywhere */
    int node, polygon;
    int portal; /* the portal edge that leads on towards the node's polygon, or -1 */
    int next;   /* index in `steps` of the approach beyond that portal edge, or -1 */
} BnApproach;

typedef struct BnVisNodes {
    const BnNavmesh *navmesh;
    const BnVisNode *all;
    int count;
    const BnApproach *steps; /* all approaches of reflex vertices, as `next` indexes them */
    BnApproach *approaches;  /* those that a taut route can use, sorted by polygon */
    int *first_approach;     /* for each polygon, and one past the last */
} BnVisNodes;

/* The navmesh must have its off-mesh links already. The nodes live in `arena`. */
BnVisNodes bn_find_vis_nodes(const BnNavmesh *navmesh, BnArena *arena, BnArena *scratch);

/* Moves a point of a polygon slightly inward, so that the boundary cannot hide it. */
BnVec2 bn_just_inside(const BnNavmesh *navmesh, int polygon, BnVec2 at);

static inline bool bn_wedge_is_whole(BnWedge wedge) {
    return wedge.right.x == 0 && wedge.right.y == 0;
}
