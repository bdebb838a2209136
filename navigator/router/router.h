/* A router holds one agent's navmesh, made from measured ground, and answers queries on it. Any
 * number of threads may query one router at once. */
#pragma once

#include "base/cancel.h"
#include "navigator/ground/ground.h"
#include "navigator/task.h"

#include "route/results.h"
#include "route/switches.h"

typedef struct BnRouter BnRouter;
typedef struct BnNavmesh BnNavmesh; /* see route/mesh/navmesh.h */

typedef struct BnRouterOptions {
    double link_cost; /* what a teleport costs, and any other link on top of its length */
    int threads; /* that make the router; 0 = one a core. Changes the speed, never an answer. */
    BnCancelToken cancel; /* polled while the router is being made */
    /* Limits, each 0 for none. A route that exceeds one is not found, and its blocker says so. */
    int max_search_nodes;    /* the polygons, out of sight of its start, that a search enters */
    double max_route_length; /* u, of the cheapest route */
    /* An update then takes no time to keep what finding blockers has measured. Changes the speed,
     * never an answer. */
    bool is_seldom_blocked;
} BnRouterOptions;

#define BN_ROUTER_OPTIONS_DEFAULT ((BnRouterOptions){.link_cost = 32})

/* Erodes the ground into a navmesh for the profile, and finds its off-mesh links. Keeps a reference
 * to `ground`. Here and below, NULL and `error` mean cancelled or out of memory. */
BnRouter *bn_router_new(BnGround *ground, const BnProfile *profile, const BnRouterOptions *options,
                        GError **error);

/* A router for the same profile and options on another ground. `earlier` must come from
 * bn_router_new or from here, and the result does not keep it alive. */
BnRouter *bn_router_update(BnRouter *earlier, BnGround *ground, BnCancelToken cancel,
                           GError **error);

/* A router with doors closed, links off and rooms' costs changed. `router` must come from
 * bn_router_new or bn_router_update, on a ground with no switch applied. If no switch bears on it,
 * the result is a new reference to it. */
BnRouter *bn_router_switched(BnRouter *router, const BnSwitches *switches, GError **error);

/* Makes the working memory of one query now, which the first query would otherwise do. False and
 * `error` if memory ran out. */
bool bn_router_prepare(BnRouter *router, GError **error);

/* Makes all that blockers are found from, of which a query otherwise makes what it needs. That
 * changes no answer. Routers that are updated or switched from this one share it. False and `error`
 * if it was cancelled or memory ran out, and another call then goes on from there. */
bool bn_router_prepare_blockers(BnRouter *router, BnCancelToken cancel, GError **error);

BnRouter *bn_router_ref(BnRouter *router);
void bn_router_unref(BnRouter *router);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnRouter, bn_router_unref)

/* These live as long as the router. */
const BnNavmesh *bn_router_navmesh(const BnRouter *router);
const BnGround *bn_router_ground(const BnRouter *router); /* its clip variant, with no switches */
int bn_router_n_polygons(const BnRouter *router);
const BnNavPolygon *bn_router_polygon(const BnRouter *router, int index);
int bn_router_n_links(const BnRouter *router);
const BnLink *bn_router_link(const BnRouter *router, int index);

/* A measure of how long making or updating it took, which is the same on any machine. */
int64_t bn_router_work(const BnRouter *router);

/* Switches mark polygons and links as closed. Polygons keep their indices, but links may be added.
 */
bool bn_router_link_is_open(const BnRouter *router, int index);

/* A polygon's island: the lowest index among the polygons that it is connected with without any
 * off-mesh link. */
int bn_router_island(const BnRouter *router, int polygon);

typedef struct BnLinkPolygons {
    int from, to;
} BnLinkPolygons;

BnLinkPolygons bn_router_link_polygons(const BnRouter *router, int index);

/* The cheapest route, or why there is none. For a profile with `quick_routes`, nearly the cheapest.
 */
BnRoute *bn_router_route(BnRouter *router, BnVec3 from, BnVec3 to, GError **error);

/* Likewise, but where the ends are not connected it returns at once, with no blocker. */
BnRoute *bn_router_route_if_connected(BnRouter *router, BnVec3 from, BnVec3 to, GError **error);
void bn_route_free(BnRoute *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnRoute, bn_route_free)

/* Whether there is a route, ignoring the router's limits. Much quicker than finding a blocker.
 * False and `error` if memory ran out, which leaves `connects` false. */
bool bn_router_connects(BnRouter *router, BnVec3 from, BnVec3 to, bool *connects, GError **error);

/* Fills in `narrowest` and `lowest` of a route from this router, which takes longer than finding it
 * did. False and `error` if memory ran out. */
bool bn_router_find_narrowest(BnRouter *router, BnRoute *route, GError **error);

/* Frees the memory that finished queries have left for later ones. */
void bn_router_trim(BnRouter *router);

/* Runs a query of the caller's own on the navmesh. Both of the task's arenas are pooled scratch, so
 * nothing that it allocates outlives it. False and `error` if memory ran out. */
bool bn_router_run(BnRouter *router, BnTask *task, void *task_context, GError **error);

/* All that the agent can get to from one place. One thread at a time. */
typedef struct BnReach BnReach;

/* `exits` are boxes that end the level, so that what leads to one is no trap. */
BnReach *bn_router_reach(BnRouter *router, BnVec3 from, const BnBox *exits, int n_exits,
                         GError **error);
void bn_reach_free(BnReach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnReach, bn_reach_free)

typedef struct BnReachSummary {
    bool has_start; /* false if it has nowhere to stand, and then nothing is reached */
    BnVec3 start;
    double area;                   /* u^2 of navmesh that is reached */
    const bool *polygons;          /* for each polygon of the navmesh: whether it is reached */
    const BnTrap *traps;           /* the largest first */
    const BnNearMiss *near_misses; /* likewise */
    int n_traps, n_near_misses;
} BnReachSummary;

const BnReachSummary *bn_reach_summary(const BnReach *reach);

/* Whether the body can touch a box: standing, swimming, jumping, or on a link. If not, `blocker`
 * says why; it is much quicker if that is NULL. False and `error` if memory ran out. */
bool bn_reach_touches(BnReach *reach, BnBox box, bool *touches, BnBlocker *blocker, GError **error);
