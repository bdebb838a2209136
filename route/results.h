/* The results of queries: routes, blockers, navmesh polygons, traps and near misses. */
#pragma once

#include "geom/polygon.h"
#include "route/link.h"
#include "route/verdict.h"

/* A device by which there would be a route, if the agent could use it. */
typedef struct BnUnusedDevice {
    bool is_cause;   /* false if there is none */
    bool bars_agent; /* the agent uses this kind of link, but the device does not take it */
    BnLinkKind kind;
    BnVec3 at; /* where it would be entered */
} BnUnusedDevice;

/* Why there is no route. Every way to the goal has a worst place; this is the one of those that
 * comes nearest to the agent's limits. */
typedef struct BnBlocker {
    BnReason reason;
    BnVec3 at;
    double measured, limit; /* both 0 for hazard, apart and no-ground */
    BnVec3 gap[2];          /* for narrow, the two sides; otherwise both `at` */
    BnUnusedDevice device;  /* the real cause, if any; the rest is what stops the agent on foot */
} BnBlocker;

/* Where to show it. */
static inline BnVec3 bn_blocker_place(const BnBlocker *blocker) {
    return blocker->device.is_cause ? blocker->device.at : blocker->at;
}

/* A point of a route, and how the body goes on from it to the next. */
typedef struct BnWaypoint {
    BnVec3 at; /* on the ground, or the feet of a swimmer; a riser has a point at either height */
    bool crouched;
    BnWater water;
    int link; /* index of the link that starts here, or -1 */
} BnWaypoint;

typedef struct BnRouteMinimum {
    double value; /* INFINITY if there is none */
    BnVec3 at;
} BnRouteMinimum;

/* The part of a route that runs straight within one region of its navmesh. */
typedef struct BnWalk {
    BnSegment way;
    int polygon; /* on which it ends */
} BnWalk;

typedef struct BnRoute {
    bool found;
    double length, cost;
    const BnWaypoint *points; /* if not found, the route towards the blocker, which may be empty */
    const BnLink *links;
    const BnWalk *walks;
    int n_points, n_links, n_walks;
    /* The least headroom and width on the way, once bn_router_find_narrowest has run. */
    BnRouteMinimum lowest, narrowest;
    BnBlocker blocker; /* if not found */
} BnRoute;

typedef struct BnStraightWalk {
    bool is_clear;   /* the walk arrives on the ground under its goal */
    double fraction; /* how much of the line was walked, from 0 to 1 */
    BnVec3 stop;
} BnStraightWalk;

/* A convex polygon of a navmesh: ground on which the body's centre can be. */
typedef struct BnNavPolygon {
    BnPolygon shape;
    BnField height;     /* of the feet */
    double cost;        /* a multiple of distance */
    double travel_cost; /* the part of that which is its room's */
    int region;         /* within its block */
    BnWater water;
    bool crouched;
    bool is_closed; /* by a door; then it is no part of the navmesh */
} BnNavPolygon;

/* Ground that can be entered, but from which no route leads back or to an exit. */
typedef struct BnTrap {
    BnVec3 at;
    double area; /* u^2 of navmesh */
    BnLink way_in;
} BnTrap;

/* An opening, step or ceiling that fails by little, and cuts something off. */
typedef struct BnNearMiss {
    BnBlocker blocker;
    double area; /* u^2 of navmesh behind it */
} BnNearMiss;

/* u. The most by which a near miss fails. */
#define BN_NEAR_MISS 2.0
