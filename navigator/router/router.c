/* Makes a router: erodes the ground into a navmesh for one profile, and adds the off-mesh links.
 * The bottleneck graph, which explains why there is no route, is only started here. */
#include "navigator/router/router_private.h"

#include "base/arena_system.h"
#include "base/work.h"
#include "navigator/error.h"
#include "navigator/ground/storage.h"
#include "navigator/task.h"
#include "route/switching/switched.h"

typedef struct RouterBuild {
    BnRouter *router;
    const BnRouter *earlier; /* may be NULL */
    bool gives_back_scratch;
    BnParallel parallel;
} RouterBuild;

static BnFixtureVolumes volumes_of(const BnGround *ground, BnArena *arena) {
    int count = 0;
    for (int i = 0; i < ground->n_fixtures; i++) count += ground->fixtures[i].n_shapes;
    BnFixtureVolume *volumes = BN_NEW(arena, BnFixtureVolume, count);
    count = 0;
    for (const BnFixture *own = ground->fixtures; own < ground->fixtures + ground->n_fixtures;
         own++) {
        bool is_room = own->kind == BN_FIXTURE_ROOM;
        for (const BnFixtureShape *shape = own->shapes; shape < own->shapes + own->n_shapes;
             shape++) {
            if (bn_box_is_empty(shape->bounds) || (!own->id && own->travel_cost == 0)) continue;
            BnFixtureRole of_door = shape->is_away ? BN_ROLE_AWAY : BN_ROLE_DOOR;
            volumes[count++] = (BnFixtureVolume){own->id,          is_room ? BN_ROLE_ROOM : of_door,
                                                 own->travel_cost, shape->planes,
                                                 shape->n_planes,  shape->bounds};
        }
    }
    return bn_index_volumes(volumes, count, arena);
}

/* Blocks can be shared only if the same agent is eroded by the same rules. */
static bool can_share(const BnAgentInput *a, const BnAgentInput *b) {
    return a->max_gap == b->max_gap && bn_profiles_equal(&a->profile, &b->profile);
}

static BnAgentInput input_of(const BnRouter *router) {
    const BnGround *ground = router->ground;
    return (BnAgentInput){&ground->space, ground->inside, ground->summary.rules.max_gap,
                          bn_profile_scaled(router->profile, ground->summary.jump_scale)};
}

static void make_navmesh(void *context, BnArena *arena, BnArena *scratch) {
    RouterBuild *build = context;
    BnRouter *router = build->router;
    const BnRouter *earlier = build->earlier;
    BnAgentInput input = input_of(router), before = earlier ? input_of(earlier) : input;
    if (!can_share(&input, &before)) earlier = NULL;
    BnAgentSpace *agent = router->own_agent = BN_NEW0(arena, BnAgentSpace, 1);
    bn_agent_space_build(agent, &input, earlier ? earlier->own_agent : NULL, &build->parallel,
                         arena, scratch);
    BnNavmesh *navmesh = router->own_navmesh = BN_NEW0(arena, BnNavmesh, 1);
    navmesh->agent = agent;
    navmesh->link_cost = router->options.link_cost;
    navmesh->volumes = volumes_of(router->root_ground, arena);
    bn_navmesh_build(navmesh, earlier ? earlier->own_navmesh : NULL, &build->parallel, arena,
                     scratch);
    BnLinkInput links = {navmesh, router->ground->entity_links, router->ground->n_entity_links,
                         earlier ? &earlier->links : NULL};
    bn_link_navmesh(&router->links, &links, &build->parallel, arena, scratch);
    bn_navmesh_finish(navmesh, arena, scratch);
    router->navmesh = navmesh;
    router->bottlenecks = router->own_bottlenecks = BN_NEW0(arena, BnBottleneckGraph, 1);
    bn_bottleneck_graph_start(router->own_bottlenecks, navmesh, arena);
    if (!earlier || router->options.is_seldom_blocked) return;
    BnWork *work = bn_stop_counting(); /* queries decide how much there is to share */
    bn_bottleneck_graph_share(router->own_bottlenecks, earlier->bottlenecks, scratch);
    bn_resume_counting(work);
}

static void give_back_scratch(BnParallel *parallel, BnArena *scratch) {
    bn_arena_give_back(scratch);
    for (int i = 0; i < parallel->n_workers; i++) {
        bn_arena_give_back(&parallel->workers[i].lasting);
        bn_arena_give_back(&parallel->workers[i].scratch);
    }
}

/* Takes the build's router, and returns it with its navmesh made, or NULL. */
static BnRouter *build_router(RouterBuild build, BnCancelToken cancel, GError **error) {
    g_autoptr(BnRouter) router = build.router;
    g_autoptr(GError) failure = NULL;
    BnArena scratch = {0};
    bn_parallel_init(&build.parallel, router->options.threads, cancel, BN_NO_PROGRESS);
    bool done = bn_run_task_in(make_navmesh, &build, &router->arena, &scratch, &failure);
    if (!done && build.parallel.stopped)
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED,
                    "finding routes was stopped");
    else if (!done)
        g_propagate_error(error, g_steal_pointer(&failure));
    if (build.gives_back_scratch) give_back_scratch(&build.parallel, &scratch);
    bn_arena_free(&scratch);
    bn_parallel_clear(&build.parallel);
    return done ? g_steal_pointer(&router) : NULL;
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

static BnRouter *router_new(BnGround *ground, const BnProfile *profile,
                            const BnRouterOptions *options, bool gives_back_scratch,
                            GError **error) {
    if (!(profile->width > 0 && profile->height > 0 && options->link_cost >= 0 &&
          options->max_search_nodes >= 0 && options->max_route_length >= 0)) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                    "an agent needs a width and a height above 0, and link_cost and the limits "
                    "must not be negative");
        return NULL;
    }
    return build_router((RouterBuild){empty_router(ground, profile, options),
                                      .gives_back_scratch = gives_back_scratch},
                        options->cancel, error);
}

BnRouter *bn_router_new(BnGround *ground, const BnProfile *profile, const BnRouterOptions *options,
                        GError **error) {
    return router_new(ground, profile, options, false, error);
}

BnRouter *bn_router_new_to_keep(BnGround *ground, const BnProfile *profile,
                                const BnRouterOptions *options, GError **error) {
    return router_new(ground, profile, options, true, error);
}

BnRouter *bn_router_update(BnRouter *earlier, BnGround *ground, BnCancelToken cancel,
                           GError **error) {
    return build_router((RouterBuild){empty_router(ground, &earlier->profile, &earlier->options),
                                      .earlier = earlier},
                        cancel, error);
}

typedef struct Switching {
    BnRouter *router;
    const BnSwitches *switches;
} Switching;

static void apply_switches(void *context, BnArena *arena, BnArena *scratch) {
    const Switching *switching = context;
    const BnRouter *plain = switching->router->parent;
    BnPlainLinks links = {&plain->links, plain->ground->entity_links,
                          plain->ground->n_entity_links};
    switching->router->navmesh =
        bn_navmesh_switched(plain->navmesh, &links, switching->switches, arena, scratch);
}

BnRouter *bn_router_switched(BnRouter *router, const BnSwitches *switches, GError **error) {
    g_autoptr(BnRouter) own = empty_router(router->root_ground, &router->profile, &router->options);
    own->parent = bn_router_ref(router);
    own->bottlenecks = router->bottlenecks;
    if (!bn_run_task(apply_switches, &(Switching){own, switches}, &own->arena, error)) return NULL;
    return bn_router_ref(own->navmesh == router->navmesh ? router : own);
}

BnRouter *bn_router_ref(BnRouter *router) {
    return g_atomic_rc_box_acquire(router);
}

static void clear(void *data) {
    BnRouter *router = data;
    bn_router_trim(router);
    if (router->own_bottlenecks) bn_bottleneck_graph_clear(router->own_bottlenecks);
    g_free(router->unused_links);
    bn_link_results_clear(&router->links);
    if (router->own_navmesh) bn_navmesh_clear(router->own_navmesh);
    if (router->own_agent) bn_agent_space_clear(router->own_agent);
    bn_arena_free(&router->graph_arena);
    g_mutex_clear(&router->pool_lock);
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
    return router->navmesh->counts.polygons;
}

const BnNavPolygon *bn_router_polygon(const BnRouter *router, int index) {
    return bn_navmesh_polygon(router->navmesh, index);
}

int bn_router_island(const BnRouter *router, int polygon) {
    return router->navmesh->islands.first_polygons[bn_navmesh_island(router->navmesh, polygon)];
}

BnLinkPolygons bn_router_link_polygons(const BnRouter *router, int index) {
    const BnOffMeshLink *link = bn_navmesh_link(router->navmesh, index);
    return (BnLinkPolygons){bn_navmesh_index(router->navmesh, link->from),
                            bn_navmesh_index(router->navmesh, link->to)};
}

int64_t bn_router_work(const BnRouter *router) {
    enum { FOR_A_ROUTER = 300, MOVES_FOR_A_POLYGON = 6 };
    return FOR_A_ROUTER + router->navmesh->counts.polygons +
           router->links.work / MOVES_FOR_A_POLYGON;
}

int bn_router_n_links(const BnRouter *router) {
    return router->navmesh->counts.links;
}

const BnLink *bn_router_link(const BnRouter *router, int index) {
    return &bn_navmesh_link(router->navmesh, index)->link;
}

bool bn_router_link_is_open(const BnRouter *router, int index) {
    return bn_link_is_open(router->navmesh, bn_navmesh_link(router->navmesh, index));
}

typedef struct Preparing {
    const BnBottleneckGraph *bottlenecks;
    BnCancelToken cancel;
    bool is_done;
} Preparing;

static void prepare_blockers(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Preparing *preparing = context;
    preparing->is_done = bn_make_all_part_edges(preparing->bottlenecks, preparing->cancel, scratch);
}

bool bn_router_prepare_blockers(BnRouter *router, BnCancelToken cancel, GError **error) {
    Preparing preparing = {router->bottlenecks, cancel, false};
    if (!bn_run_task(prepare_blockers, &preparing, NULL, error)) return false;
    if (!preparing.is_done)
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED,
                    "preparing blockers was stopped");
    return preparing.is_done;
}
