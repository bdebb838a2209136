/* A router's pool of query contexts: a free list under a mutex, so that each concurrent query has
 * working memory of its own. Taking the first context also makes the visibility graph. */
#include "navigator/router/router_private.h"

static void make_vis_cache(void *context, BnArena *arena, BnArena *scratch) {
    BnRouter *router = context;
    router->vis_cache = bn_vis_cache_new(router->navmesh, arena, scratch);
}

BnQueryContext *bn_router_acquire_context(BnRouter *router, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&router->pool_lock);
    if (!router->vis_cache &&
        !bn_run_task(make_vis_cache, router, &router->vis_cache_arena, error)) {
        bn_arena_free(&router->vis_cache_arena);
        return NULL;
    }
    BnQueryContext *context = router->free_contexts;
    if (!context) return g_new0(BnQueryContext, 1);
    router->free_contexts = context->next;
    return context;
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
