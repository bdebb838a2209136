/* A router's pool of query contexts: a free list under a mutex, so that each concurrent query has
 * working memory of its own. The first also makes the block-cut tree. */
#include "navigator/router/search_graph.h"

#include <stdatomic.h>

#include "navigator/router/router_private.h"

static void make_graph(void *data, BnArena *arena, BnArena *scratch) {
    static _Atomic uint64_t last_serial;
    BnRouter *router = data;
    const BnNavmesh *navmesh = router->navmesh;
    BnSearchGraph *graph = BN_NEW(arena, BnSearchGraph, 1);
    *graph = (BnSearchGraph){navmesh, .serial = ++last_serial};
    if (!router->parent || navmesh->has_new_links)
        graph->tree = bn_cut_tree_new(navmesh, arena, scratch);
    else if (navmesh->has_new_costs)
        graph->tree = bn_cut_tree_switched(router->parent->graph->tree, navmesh, arena);
    else
        graph->tree = router->parent->graph->tree;
    router->graph = graph;
}

static bool prepare_graph(BnRouter *router, GError **error) {
    if (router->graph) return true;
    g_mutex_lock(&router->pool_lock);
    bool is_ready = router->graph || bn_run_task(make_graph, router, &router->graph_arena, error);
    g_mutex_unlock(&router->pool_lock);
    return is_ready;
}

const BnSearchGraph *bn_router_search_graph(BnRouter *router, GError **error) {
    if (router->parent && !prepare_graph(router->parent, error)) return NULL;
    return prepare_graph(router, error) ? router->graph : NULL;
}

static void make_searcher(void *data, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    BnQueryContext *context = data;
    context->searcher = bn_searcher_new(arena);
    bn_searcher_reserve(context->searcher, context->router->navmesh);
}

BnQueryContext *bn_router_acquire_context(BnRouter *router, GError **error) {
    g_mutex_lock(&router->pool_lock);
    BnQueryContext *context = router->free_contexts;
    if (context) router->free_contexts = context->next;
    g_mutex_unlock(&router->pool_lock);
    if (context) return context;
    if (!bn_router_search_graph(router, error)) return NULL;
    context = g_new0(BnQueryContext, 1);
    context->router = router;
    if (bn_run_task(make_searcher, context, &context->arena, error)) return context;
    bn_query_context_free(context);
    return NULL;
}

void bn_router_release_context(BnRouter *router, BnQueryContext *context) {
    bn_arena_reset(&context->scratch);
    g_mutex_lock(&router->pool_lock);
    context->next = router->free_contexts;
    router->free_contexts = context;
    g_mutex_unlock(&router->pool_lock);
}

void bn_query_context_free(BnQueryContext *context) {
    bn_arena_free(&context->arena);
    bn_arena_free(&context->scratch);
    g_free(context);
}

void bn_router_trim(BnRouter *router) {
    g_mutex_lock(&router->pool_lock);
    BnQueryContext *next = g_steal_pointer(&router->free_contexts);
    g_mutex_unlock(&router->pool_lock);
    while (next) {
        BnQueryContext *context = next;
        next = context->next;
        bn_query_context_free(context);
    }
}

bool bn_router_run(BnRouter *router, BnTask *task, void *task_context, GError **error) {
    BnQueryContext *context = bn_router_acquire_context(router, error);
    if (!context) return false;
    bool done = bn_run_task_in(task, task_context, &context->scratch, &context->scratch, error);
    bn_router_release_context(router, context);
    return done;
}

bool bn_router_prepare(BnRouter *router, GError **error) {
    BnQueryContext *context = bn_router_acquire_context(router, error);
    if (context) bn_router_release_context(router, context);
    return context != NULL;
}
