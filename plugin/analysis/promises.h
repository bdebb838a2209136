/* Checks a map's promises: entities that say that an agent can, or cannot, get from one point to
 * another (plugin/entities/pairs.h). */
#pragma once

#include "navigator/router/cache.h"
#include "plugin/config/agents.h"
#include "plugin/entities/targets.h"

typedef struct BnPromise {
    BnId entity, end; /* `end` is 0 if it has none */
    int index, line;  /* of the entity in the map */
    BnVec3 from, to;
    char *agent;     /* as the map spells it, in valid UTF-8; "" if it names none */
    bool can;        /* true for "can get there", false for "cannot" */
    double max_cost; /* INFINITY for any */
    bool kept;
    BnRoute *route; /* what was found; NULL if the promise is malformed, and so not kept */
    char *claim;    /* "ogre can get from 0,0,0 to 64,0,0 at a cost of at most 100" */
    char *outcome;  /* "a route costs 64", "gap is 48 wide, ogre needs 64", or what is malformed */
} BnPromise;

/* BnPromise, in the map's order. Asks `routers`, which may be NULL, only for the agents that
 * promises name. NULL and `error` if that is stopped or runs out of memory. */
GArray *bn_promises_check(const BnMap *map, const BnTargets *targets, BnGround *ground,
                          const BnAgents *agents, BnRouterCache *routers,
                          const BnRouterOptions *options, GError **error);

/* Its claim and its outcome in one line. Free with g_free. */
char *bn_promise_text(const BnPromise *promise);
