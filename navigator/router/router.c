/* Makes a router: erodes the ground into a navmesh for one profile, and adds the off-mesh links.
 * The bottleneck graph, which explains why there is no route, is made on first use. */
#include "navigator/router/router_private.h"

#include "navigator/error.h"
#include "navigator/ground/storage.h"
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

/* Fails only if cancelled. A level that is too large for hub tables is searched instead. */
static bool study_if_able(BnRouter *router, const BnRouterOptions *options, GError **error) {
    g_autoptr(GError) failure = NULL;
    BnStudyLimits limits = {BN_STUDY_BYTES_DEFAULT, options->cancel};
    if (bn_router_study(router, limits, &failure) || failure->code != BN_NAVIGATOR_ERROR_STOPPED)
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

static BnRouter *empty_router(BnGround *ground, const BnProfile *profile, int max_search_nodes,
                              double max_route_length) {
    BnRouter *router = g_atomic_rc_box_new0(BnRouter);
    router->root_ground = bn_ground_ref(ground);
    router->ground = bn_ground_for(ground, profile->passes_clip);
    router->max_search_nodes = max_search_nodes;
    router->max_route_length = max_route_length;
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
    g_autoptr(BnRouter) router =
        empty_router(ground, profile, options->max_search_nodes, options->max_route_length);
    if (!make_in_parallel(&(RouterBuild){router, profile, .options = options}, error)) return NULL;
    if (!router->navmesh) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED,
                    "finding routes was stopped");
        return NULL;
    }
    return !options->many_routes || study_if_able(router, options, error) ? g_steal_pointer(&router)
                                                                          : NULL;
}

typedef struct Relinking {
    BnRouter *router;
    const bool *off;
} Relinking;

/* Entity links are made again and not just filtered, since one push may throw a body into another.
 */
static void relink(void *context, BnArena *arena, BnArena *scratch) {
    const Relinking *relinking = context;
    const BnGround *ground = relinking->router->ground;
    const BnNavmesh *whole = relinking->router->parent->navmesh;
    BnNavmesh *navmesh = BN_COPY(arena, whole, 1);
    navmesh->links.count = navmesh->links.capacity = 0;
    for (int i = 0; i < whole->links.count; i++)
        if (whole->links.at[i].link.kind < BN_LINK_TELEPORT)
            BN_PUSH(arena, navmesh->links, whole->links.at[i]);
    BN_LIST(BnEntityLink) entity_links = {0};
    for (int i = 0; i < ground->n_entity_links; i++)
        if (!relinking->off[i]) BN_PUSH(scratch, entity_links, ground->entity_links[i]);
    bn_add_entity_links(navmesh, entity_links.at, entity_links.count, arena, scratch);
    bn_navmesh_sort_links(navmesh, arena);
    relinking->router->navmesh = navmesh;
}

BnRouter *bn_router_without(BnRouter *parent, const bool *off, GError **error) {
    g_autoptr(BnRouter) router = empty_router(parent->root_ground, &parent->navmesh->agent->profile,
                                              parent->max_search_nodes, parent->max_route_length);
    router->parent = bn_router_ref(parent);
    return bn_run_task(relink, &(Relinking){router, off}, &router->arena, error)
               ? g_steal_pointer(&router)
               : NULL;
}

bool bn_router_derives_from(const BnRouter *router, const BnRouter *parent) {
    return router->parent == parent;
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
    bn_arena_free(&router->tables_arena);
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
    return router->ground;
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
    if (router->parent) router = router->parent;
    g_mutex_lock(&router->lock);
    if (!router->bottlenecks &&
        !bn_run_task(make_bottleneck_graph, router, &router->bottlenecks_arena, error))
        bn_arena_free(&router->bottlenecks_arena);
    const BnBottleneckGraph *bottlenecks = router->bottlenecks;
    g_mutex_unlock(&router->lock);
    return bottlenecks;
}
