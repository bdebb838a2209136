/* Makes a router: erodes the ground into a navmesh for one profile, and adds the off-mesh links.
 * The bottleneck graph, which explains why there is no route, is made on first use. */
#include "navigator/router/router_private.h"

#include "navigator/error.h"
#include "navigator/ground/storage.h"
#include "navigator/live/switched_ground.h"
#include "navigator/task.h"
#include "route/links/jumps_and_drops.h"

typedef struct RouterBuild {
    BnRouter *router;
    const BnProfile *profile;
    const BnRouterOptions *options;
    BnParallel parallel;
} RouterBuild;

static void make_navmesh(void *context, BnArena *arena, BnArena *scratch) {
    RouterBuild *build = context;
    const BnGround *ground = build->router->ground;
    BnProfile profile = bn_profile_scaled(*build->profile, ground->summary.jump_scale);
    const BnAgentSpace *agent = bn_agent_space_new(
        &ground->space, ground->inside, &ground->summary.rules, &profile, &build->parallel, arena);
    if (bn_is_cancelled(build->options->cancel)) return;
    BnNavmesh *navmesh =
        bn_navmesh_new(agent, build->options->link_cost, &build->parallel, arena, scratch);
    if (bn_is_cancelled(build->options->cancel)) return;
    bn_find_jumps_and_drops(navmesh, arena, scratch);
    bn_add_entity_links(navmesh, ground->entity_links, ground->n_entity_links, arena, scratch);
    bn_navmesh_sort_links(navmesh, arena);
    build->router->navmesh = navmesh;
}

static bool make_in_parallel(RouterBuild *build, GError **error) {
    BnRouter *router = build->router;
    bn_parallel_init(&build->parallel, build->options->threads, BN_NEVER_CANCEL, BN_NO_PROGRESS);
    bool done = bn_run_task(make_navmesh, build, &router->arena, error);
    for (int i = 0; i < build->parallel.n_workers; i++)
        bn_arena_adopt(&router->arena, &build->parallel.workers[i].results);
    bn_parallel_clear(&build->parallel);
    return done;
}

static BnRouter *empty_router(BnGround *ground, const BnProfile *profile,
                              const BnRouterOptions *options) {
    BnRouter *router = g_atomic_rc_box_new0(BnRouter);
    router->root_ground = bn_ground_ref(ground);
    router->ground = bn_ground_for(ground, profile->passes_clip);
    router->profile = *profile;
    router->options = *options;
    router->options.cancel = BN_NEVER_CANCEL;
    g_mutex_init(&router->lock);
    g_mutex_init(&router->pool_lock);
    return router;
}

BnRouter *bn_router_new(BnGround *ground, const BnProfile *profile, const BnRouterOptions *options,
                        GError **error) {
    if (!(profile->width > 0 && profile->height > 0 && options->link_cost >= 0 &&
          options->max_search_nodes >= 0 && options->max_route_length >= 0)) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                    "an agent needs a width and a height above 0, and link_cost and the limits "
                    "must not be negative");
        return NULL;
    }
    g_autoptr(BnRouter) router = empty_router(ground, profile, options);
    if (!make_in_parallel(&(RouterBuild){router, profile, .options = options}, error)) return NULL;
    if (!router->navmesh) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED,
                    "finding routes was stopped");
        return NULL;
    }
    return g_steal_pointer(&router);
}

BnRouter *bn_router_update(BnRouter *earlier, BnGround *ground, BnCancelToken cancel,
                           GError **error) {
    BnRouterOptions options = earlier->options;
    options.cancel = cancel;
    return bn_router_new(ground, &earlier->profile, &options, error);
}

static bool is_link_off(const BnEntityLink *link, const BnSwitches *switches) {
    BnSwitch state = bn_switch_of(switches, link->fixture);
    return state.is_off || state.is_closed;
}

typedef struct Relinking {
    BnRouter *router;
    const BnNavmesh *whole;
    const BnSwitches *switches;
} Relinking;

/* Entity links are made again and not just filtered, since one push may throw a body into another.
 */
static void relink(void *context, BnArena *arena, BnArena *scratch) {
    const Relinking *relinking = context;
    const BnGround *ground = relinking->router->ground;
    const BnNavmesh *whole = relinking->whole;
    BnNavmesh *navmesh = BN_COPY(arena, whole, 1);
    navmesh->links.count = navmesh->links.capacity = 0;
    for (int i = 0; i < whole->links.count; i++)
        if (whole->links.at[i].link.kind < BN_LINK_TELEPORT)
            BN_PUSH(arena, navmesh->links, whole->links.at[i]);
    BN_LIST(BnEntityLink) entity_links = {0};
    for (int i = 0; i < ground->n_entity_links; i++)
        if (!is_link_off(&ground->entity_links[i], relinking->switches))
            BN_PUSH(scratch, entity_links, ground->entity_links[i]);
    bn_add_entity_links(navmesh, entity_links.at, entity_links.count, arena, scratch);
    bn_navmesh_sort_links(navmesh, arena);
    relinking->router->navmesh = navmesh;
}

static bool has_link_off(const BnGround *ground, const BnSwitches *switches) {
    for (int i = 0; i < ground->n_entity_links; i++)
        if (is_link_off(&ground->entity_links[i], switches)) return true;
    return false;
}

BnRouter *bn_router_switched(BnRouter *router, const BnSwitches *switches, GError **error) {
    g_autoptr(BnGround) ground =
        bn_ground_switched(router->root_ground, NULL, switches, router->options.threads, error);
    if (!ground) return NULL;
    bool is_recut = ground != router->root_ground;
    if (!is_recut && !has_link_off(router->ground, switches)) return bn_router_ref(router);
    g_autoptr(BnRouter) switched = is_recut
                                       ? bn_router_update(router, ground, BN_NEVER_CANCEL, error)
                                       : empty_router(ground, &router->profile, &router->options);
    if (!switched) return NULL;
    switched->parent = bn_router_ref(router);
    Relinking relinking = {switched, is_recut ? switched->navmesh : router->navmesh, switches};
    return bn_run_task(relink, &relinking, &switched->arena, error) ? g_steal_pointer(&switched)
                                                                    : NULL;
}

BnRouter *bn_router_ref(BnRouter *router) {
    return g_atomic_rc_box_acquire(router);
}

static void clear(void *data) {
    BnRouter *router = data;
    for (BnQueryContext *context = router->free_contexts, *next; context; context = next) {
        next = context->next;
        bn_query_context_free(context);
    }
    if (router->vis_cache) bn_vis_cache_clear(router->vis_cache);
    bn_arena_free(&router->vis_cache_arena);
    g_mutex_clear(&router->pool_lock);
    bn_arena_free(&router->bottlenecks_arena);
    bn_arena_free(&router->widths_arena);
    bn_arena_free(&router->arena);
    g_mutex_clear(&router->lock);
    bn_router_unref(router->parent);
    bn_ground_unref(router->root_ground);
}

void bn_router_unref(BnRouter *router) {
    if (router) g_atomic_rc_box_release_full(router, clear);
}

const BnNavmesh *bn_router_navmesh(const BnRouter *router) {
    return router->navmesh;
}

const BnGround *bn_router_ground(const BnRouter *router) {
    return router->parent ? router->parent->ground : router->ground;
}

int bn_router_n_polygons(const BnRouter *router) {
    return router->navmesh->polygons.count;
}

const BnNavPolygon *bn_router_polygon(const BnRouter *router, int index) {
    return bn_navmesh_polygon(router->navmesh, index);
}

int bn_router_island(const BnRouter *router, int polygon) {
    return router->navmesh->islands[polygon];
}

BnLinkPolygons bn_router_link_polygons(const BnRouter *router, int index) {
    const BnOffMeshLink *link = &router->navmesh->links.at[index];
    return (BnLinkPolygons){link->from, link->to};
}

int bn_router_n_links(const BnRouter *router) {
    return router->navmesh->links.count;
}

const BnLink *bn_router_link(const BnRouter *router, int index) {
    return &router->navmesh->links.at[index].link;
}

static void make_bottleneck_graph(void *context, BnArena *arena, BnArena *scratch) {
    BnRouter *router = context;
    router->bottlenecks = bn_bottleneck_graph_new(router->navmesh->agent, arena, scratch);
}

const BnBottleneckGraph *bn_router_bottleneck_graph(BnRouter *router, GError **error) {
    g_mutex_lock(&router->lock);
    if (!router->bottlenecks &&
        !bn_run_task(make_bottleneck_graph, router, &router->bottlenecks_arena, error))
        bn_arena_free(&router->bottlenecks_arena);
    const BnBottleneckGraph *bottlenecks = router->bottlenecks;
    g_mutex_unlock(&router->lock);
    return bottlenecks;
}
