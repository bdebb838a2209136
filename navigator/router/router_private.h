/* The members of a router, and its pool of query contexts. */
#pragma once

#include "navigator/router/router.h"
#include "navigator/task.h"
#include "route/diagnose/blocker.h"
#include "route/hub_tables/lookup.h"
#include "route/search/astar.h"

/* The working memory of one query, kept for the next. */
typedef struct BnQueryContext {
    BnSearcher *searcher;  /* NULL until it is first needed */
    BnTableReader *reader; /* likewise */
    BnArena arena, scratch;
    struct BnQueryContext *next;
} BnQueryContext;

struct BnRouter {
    BnGround *root_ground;
    BnRouter *parent;       /* whose polygons it shares, or NULL; owned */
    const BnGround *ground; /* the clip variant of `root_ground` for this agent */
    const BnNavmesh *navmesh;
    int max_search_nodes;
    double max_route_length;
    BnArena arena;
    _Atomic bool is_studying;       /* whoever set it may change the next three */
    size_t too_few_bytes;           /* the highest limit that the hub tables have exceeded, or 0 */
    const BnTables *_Atomic tables; /* the hub tables; NULL until bn_router_study succeeds */
    BnArena tables_arena;
    GMutex lock;                          /* guards the next four */
    const BnBottleneckGraph *bottlenecks; /* made when a blocker is first asked for */
    BnArena bottlenecks_arena;
    struct BnWidths *widths; /* measured so far, if the ground has no patches */
    BnArena widths_arena;
    GMutex pool_lock;      /* guards the rest */
    BnVisCache *vis_cache; /* the visibility graph, made for the first query */
    BnArena vis_cache_arena;
    BnQueryContext *free_contexts;
};

/* Makes it on first use. NULL and `error` if memory ran out. */
const BnBottleneckGraph *bn_router_bottleneck_graph(BnRouter *router, GError **error);

/* Takes a context from the pool. NULL and `error` if memory ran out. The caller releases it, or
 * frees it if memory ran out while it was in use. */
BnQueryContext *bn_router_acquire_context(BnRouter *router, GError **error);
void bn_router_release_context(BnRouter *router, BnQueryContext *context);
void bn_query_context_free(BnQueryContext *context);
