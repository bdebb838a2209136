/* Finds the closed door, or the link that is off, that blocks a route. */
#pragma once

#include "library/snapshot.h"

typedef struct BnFixtureBlocker {
    uint64_t fixture; /* 0 if there is no route with every switch in its initial state either */
    BnVec3 at;
    BnRoute *route; /* the route up to it; may be NULL; the caller frees it */
} BnFixtureBlocker;

/* Takes the route that there would be with every switch in its initial state. Of the fixtures that
 * now block it, gives the last that the agent can get to. False and `error` if memory ran out. */
bool bn_find_fixture_blocker(const BnReadyAgent *agent, BnVec3 from, BnVec3 to,
                             BnFixtureBlocker *blocker, GError **error);

/* Whether a route's ends are connected, whatever the router's limits. */
static inline bool bn_route_connects(const BnRoute *route) {
    return route->found || route->blocker.reason == BN_REASON_SEARCH_LIMIT ||
           route->blocker.reason == BN_REASON_LENGTH_LIMIT;
}
