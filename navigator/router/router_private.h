#pragma once

#include "navigator/router/router.h"
#include "navigator/task.h"
#include "route/diagnose/blocker.h"
#include "route/hub_tables/lookup.h"
#include "route/search/astar.h"

/* What one route at a time is worked out with, kept for the next. */
typedef struct BnQueryContext {
    BnSearcher *searcher;  /* NULL until it is first needed */
    BnTableReader *reader; /* likewise */
    BnArena arena, scratch;
    struct BnQueryContext *next;
} BnQueryContext;

struct BnRouter {
    BnGround *root_ground;
    BnRouter *parent;       /* whose lanes it shares, or NULL; owned */
    const BnGround *ground; /* its view for this agent */
    const BnNavmesh *navmesh;
    int max_search_nodes;
    double max_route_length;
    BnArena arena;
    _Atomic bool is_studying;       /* whoever set it may change the next three */
    size_t too_few_bytes;           /* the highest limit that the tables have passed, or 0 */
    const BnTables *_Atomic tables; /* NULL until it has studied */
    BnArena tables_arena;
    GMutex lock;                          /* over the next four */
    const BnBottleneckGraph *bottlenecks; /* made when a blocker is first asked for */
    BnArena bottlenecks_arena;
    struct BnWidths *widths; /* measured so far, if the ground has no patches */
    BnArena widths_arena;
    GMutex pool_lock;      /* over the rest */
    BnVisCache *vis_cache; /* made when a route is first asked for */
    BnArena vis_cache_arena;
    BnQueryContext *free_contexts;
};

/* NULL and `error` if memory ran out. */
const BnBottleneckGraph *bn_router_bottleneck_graph(BnRouter *router, GError **error);

/* Likewise. The caller gives it back, or frees it if memory ran out while it was in use. */
BnQueryContext *bn_router_acquire_context(BnRouter *router, GError **error);
void bn_router_release_context(BnRouter *router, BnQueryContext *context);
void bn_query_context_free(BnQueryContext *context);
