/* A corridor: the polygons, portal edges and off-mesh links that a route goes through. */
#pragma once

#include "route/mesh/navmesh.h"

/* u. A point this near to a portal edge, or to its end, counts as on it. */
#define BN_SEARCH_TOLERANCE (5 * BN_TOL_SHARED)

/* One polygon of a corridor, and how it is left: by a portal edge, by an off-mesh link, or at the
 * goal by neither. */
typedef struct BnLeg {
    BnBlockRef polygon;
    const BnPortalEdge *portal;
    const BnOffMeshLink *link;
    BnVec2 exit;
    bool at_corner; /* `exit` is a reflex vertex */
    bool bends;     /* the route may bend anywhere along the portal edge */
} BnLeg;

typedef BN_LIST(BnLeg) BnCorridor;

/* The search takes a slope of up to 1 in 10 as level, so a length is at most 0.5% too short. */
static inline BnVec2 bn_search_gradient(const BnNavPolygon *polygon) {
    BnVec2 gradient = bn_nav_polygon_gradient(polygon);
    return bn_within2(gradient, (BnVec2){0, 0}, 0.1) ? (BnVec2){0, 0} : gradient;
}

/* Whether the cheapest route may refract between two polygons. */
static inline bool bn_bends_between(const BnNavPolygon *from, const BnNavPolygon *to) {
    return from->cost != to->cost ||
           !bn_within2(bn_search_gradient(from), bn_search_gradient(to), BN_TOL_LIMIT);
}
