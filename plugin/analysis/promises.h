/* Checks a map's promises: entities that say that an agent can, or cannot, get from one point to
 * another (plugin/entities/pairs.h). One with a goal, or something to do without, is about the
 * order of events, and play/ checks it. */
#pragma once

#include "navigator/router/cache.h"
#include "plugin/config/agents.h"
#include "plugin/entities/targets.h"
#include "plugin/gather/gather.h"

typedef struct BnPromiseStep {
    const char *action; /* "touch", "unlock" ... */
    char *classname;    /* NULL for "go" */
    int line;
    BnVec3 at;
} BnPromiseStep;

typedef struct BnPromise {
    BnId entity, end; /* `end` is 0 if it has none */
    int index, line;  /* of the entity in the map */
    BnVec3 from, to;
    char *agent;          /* as the map spells it, in valid UTF-8; "" if it names none */
    bool can;             /* true for "can get there", false for "cannot" */
    double max_cost;      /* INFINITY for any */
    char *goal, *without; /* names or classes, or NULL */
    bool is_checked;      /* or else it is malformed, and so not kept */
    bool kept;
    BnRoute *route; /* what was found; NULL if it is malformed or about order */
    GArray *steps;  /* BnPromiseStep: the way that was found, if it is about order */
    char *claim;    /* "ogre can get from 0,0,0 to 64,0,0 at a cost of at most 100" */
    char *outcome;  /* "a route costs 64", "gap is 48 wide, ogre needs 64", or what is malformed */
} BnPromise;

typedef struct BnPromiseInput BnPromiseInput;

/* Gives each of one agent's well-formed promises about order its outcome. */
typedef bool BnOrderChecker(const BnPromiseInput *input, const BnAgent *agent,
                            const GPtrArray *promises, GError **error);

struct BnPromiseInput {
    const BnMap *map;
    const BnGame *game;
    const BnSettings *settings;
    const BnAgents *agents;
    const BnTargets *targets;
    BnGround *ground;
    BnModelCache *models;        /* may be NULL */
    BnRouterCache *routers;      /* likewise; it is asked only for the agents that promises name */
    BnOrderChecker *check_order; /* likewise; then no promise about order is kept */
    BnCancelToken cancel;
};

/* BnPromise, in the map's order. NULL and `error` if it is stopped or runs out of memory. */
GArray *bn_promises_check(const BnPromiseInput *input, GError **error);

/* Its claim and its outcome in one line. Free with g_free. */
char *bn_promise_text(const BnPromise *promise);
