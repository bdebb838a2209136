#pragma once

#include "navigator/router/router.h"
#include "navigator/task.h"
#include "route/diagnose/blocker.h"
#include "route/hub_tables/lookup.h"
#include "route/search/astar.h"

/* What one route at a time is worked out with, kept for the next. */
typedef struct BnDesk {
    BnSearcher *searcher;  /* NULL until it is first needed */
    BnTableReader *reader; /* likewise */
    BnArena arena, scratch;
    struct BnDesk *next;
} BnDesk;

struct BnRouter {
    BnGround *whole;
    BnRouter *lender;       /* whose lanes it shares, or NULL; owned */
    const BnGround *ground; /* its view for this agent */
    const BnNavmesh *mesh;
    int max_search_nodes;
    double max_route_length;
    BnArena arena;
    _Atomic bool is_studying;       /* whoever set it may change the next three */
    size_t too_few_bytes;           /* the highest limit that the tables have passed, or 0 */
    const BnTables *_Atomic tables; /* NULL until it has studied */
    BnArena tables_arena;
    GMutex lock;                   /* over the next four */
    const BnBottleneckGraph *maze; /* made when a blocker is first asked for */
    BnArena maze_arena;
    struct BnWidths *widths; /* measured so far, if the ground has no patches */
    BnArena widths_arena;
    GMutex desk_lock;  /* over the rest */
    BnVisCache *chart; /* made when a route is first asked for */
    BnArena chart_arena;
    BnDesk *free_desks;
};

/* NULL and `error` if memory ran out. */
const BnBottleneckGraph *bn_router_maze(BnRouter *router, GError **error);

/* Likewise. The caller gives it back, or frees it if memory ran out while it was in use. */
BnDesk *bn_router_take_desk(BnRouter *router, GError **error);
void bn_router_return_desk(BnRouter *router, BnDesk *desk);
void bn_desk_free(BnDesk *desk);
