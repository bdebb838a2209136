/* Finds the location at which the router puts the end of a route. */
#pragma once

#include "navigator/router/router.h"

typedef struct Location {
    BnVec3 ground; /* the highest within a step */
    BnVec3 feet;   /* the same, unless the agent swims there */
} Location;

/* `point` lies on the navmesh. */
static inline Location location_at(BnRouter *router, BnVec3 point) {
    g_autoptr(BnRoute) stay = bn_router_route(router, point, point, NULL);
    if (!stay || !stay->found) return (Location){point, point};
    return (Location){stay->points->at, stay->points->water == BN_SWIM ? point : stay->points->at};
}
