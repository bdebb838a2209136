/* The members of a router, and its pool of query contexts. */
#pragma once

#include "navigator/router/router.h"
#include "navigator/task.h"
#include "route/diagnose/blocker.h"
#include "route/links/links.h"
#include "route/query/locate.h"
#include "route/search/search.h"

/* The working memory of one query, kept for the next. */
typedef struct BnQueryContext {
    const BnRouter *router;
    BnSearcher *searcher;
    BnArena arena, scratch;
    struct BnQueryContext *next;
} BnQueryContext;

typedef struct BnUnusedLinks BnUnusedLinks;

struct BnRouter {
    BnGround *root_ground;
    BnRouter *parent;  /* that it was switched from, or NULL; owned */
    BnProfile profile; /* before scaling by gravity */
    BnRouterOptions options;
    const BnGround *ground; /* the clip variant of `root_ground` for this agent */
    const BnNavmesh *navmesh;
    const BnBottleneckGraph *bottlenecks;
    BnAgentSpace *own_agent; /* these three are NULL if it has a parent */
    BnNavmesh *own_navmesh;
    BnBottleneckGraph *own_bottlenecks;
    BnLinkResults links;
    BnUnusedLinks *unused_links; /* atomic; NULL until a blocker needs them */
    BnArena arena;
    GMutex lock;             /* guards the next two */
    struct BnWidths *widths; /* measured so far, if the ground has no patches */
    BnArena widths_arena;
    GMutex pool_lock; /* guards the rest */

    const BnSearchGraph *_Atomic graph; /* made when it is first needed */
    BnArena graph_arena;
    BnQueryContext *free_contexts;
};

/* As bn_router_new, but the process then holds less memory. */
BnRouter *bn_router_new_to_keep(BnGround *ground, const BnProfile *profile,
                                const BnRouterOptions *options, GError **error);

/* Takes a context from the pool. NULL and `error` if memory ran out. The caller releases it, or
 * frees it if memory ran out while it was in use. */
BnQueryContext *bn_router_acquire_context(BnRouter *router, GError **error);
void bn_router_release_context(BnRouter *router, BnQueryContext *context);
void bn_query_context_free(BnQueryContext *context);

/* The first device that the agent does not use, on the way from a polygon to one of `goals` that
 * needs the fewest such devices. */
BnUnusedDevice bn_find_unused_device(const BnRouter *router, int from, BnLocations goals,
                                     BnArena *scratch);
