/* A router's pool of query contexts: a free list under a mutex, so that each concurrent query has
 * working memory of its own. Taking the first context also makes the visibility graph. */
#include "navigator/router/router_private.h"

static void make_chart(void *context, BnArena *arena, BnArena *scratch) {
    BnRouter *router = context;
    router->chart = bn_vis_cache_new(router->mesh, arena, scratch);
}

BnDesk *bn_router_take_desk(BnRouter *router, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&router->desk_lock);
    if (!router->chart && !bn_run_task(make_chart, router, &router->chart_arena, error)) {
        bn_arena_free(&router->chart_arena);
        return NULL;
    }
    BnDesk *desk = router->free_desks;
    if (!desk) return g_new0(BnDesk, 1);
    router->free_desks = desk->next;
    return desk;
}

void bn_router_return_desk(BnRouter *router, BnDesk *desk) {
    bn_arena_reset(&desk->scratch);
    g_mutex_lock(&router->desk_lock);
    desk->next = router->free_desks;
    router->free_desks = desk;
    g_mutex_unlock(&router->desk_lock);
}

void bn_desk_free(BnDesk *desk) {
    bn_arena_free(&desk->arena);
    bn_arena_free(&desk->scratch);
    g_free(desk);
}

bool bn_router_run(BnRouter *router, BnTask *task, void *context, GError **error) {
    BnDesk *desk = bn_router_take_desk(router, error);
    if (!desk) return false;
    bool done = bn_run_task_in(task, context, &desk->scratch, &desk->scratch, error);
    bn_router_return_desk(router, desk);
    return done;
}

bool bn_router_prepare(BnRouter *router, GError **error) {
    BnDesk *desk = bn_router_take_desk(router, error);
    if (desk) bn_router_return_desk(router, desk);
    return desk != NULL;
}
