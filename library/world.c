/* The calls that create, save and free a world, group its changes into batches, and wait for
 * them. */
#include "library/world.h"

#include "navigator/format/bnav.h"

static BrushnavWorldOptions default_options(void) {
    BnNavigatorOptions own = bn_navigator_defaults();
    return (BrushnavWorldOptions){.stair_rise = own.measure.rules.stair_rise,
                                  .max_gap = own.measure.rules.max_gap,
                                  .max_width = own.measure.rules.max_width,
                                  .tile_size = own.measure.tile_size,
                                  .move_interval = own.move_interval,
                                  .disk_cache_bytes = UINT64_C(2048) << 20,
                                  .memory_cache_bytes = BN_CACHE_DEFAULT_SIZE};
}

void brushnav_world_options_init(BrushnavWorldOptions *options, size_t size) {
    BrushnavWorldOptions own = default_options();
    bn_sized_fill(options, size, &own, sizeof own);
}

static BrushnavWorld *world_new(const BrushnavWorldOptions *options, BrushnavError *error) {
    BrushnavWorldOptions own = default_options();
    if ((options && !bn_sized_copy_in(BN_SIZED(BrushnavWorldOptions, memory_cache_bytes), &own,
                                      options, error)) ||
        !bn_api_check_range("threads", own.threads, 0, 1024, error) ||
        !bn_api_check_range("disk_cache", own.disk_cache, 0, BRUSHNAV_DISK_CACHE_READ_ONLY, error))
        return NULL;
    BrushnavWorld *world = g_new0(BrushnavWorld, 1);
    world->options = own;
    world->agents = g_array_new(FALSE, FALSE, sizeof(BnAgentSpec));
    world->routers = bn_router_cache_new();
    world->draft.switches = bn_switches_new();
    g_mutex_init(&world->lock);
    g_mutex_init(&world->published_lock);
    g_cond_init(&world->wake);
    g_cond_init(&world->round_done);
    return world;
}

/* Queues a copy of the draft. It replaces the last pending change if both wait for the same commit
 * of the navigator. */
static void commit_draft(BrushnavWorld *world) {
    const BnPendingChange *draft = &world->draft, *last = g_queue_peek_tail(&world->pending);
    if (last && last->needs_commit == draft->needs_commit)
        bn_pending_change_free(g_queue_pop_tail(&world->pending));
    BnPendingChange change = {draft->ground ? bn_ground_ref(draft->ground) : NULL,
                              draft->sectors ? g_ptr_array_ref(draft->sectors) : NULL,
                              bn_switches_copy(draft->switches), draft->needs_commit};
    g_queue_push_tail(&world->pending, g_memdup2(&change, sizeof change));
}

/* Publishes the first snapshot and starts the worker. On failure it frees `world` and returns
 * NULL. */
static BrushnavWorld *start(BrushnavWorld *world, BnGround *ground, GError **cause) {
    commit_draft(world);
    g_autoptr(BnSwitches) none = bn_switches_new();
    if (ground)
        world->published = bn_snapshot_new(
            NULL, (BnSnapshotInputs){ground, none, world->agents, world->routers, 1}, cause);
    g_mutex_lock(&world->lock);
    if (world->published) world->worker = g_thread_try_new("brushnav", bn_world_work, world, cause);
    g_mutex_unlock(&world->lock);
    if (world->worker) return world;
    brushnav_world_free(world);
    return NULL;
}

static BnGround *empty_ground(GError **cause) {
    BnScene *scene = bn_scene_new(BN_SCENE_BUILT);
    BnMeasureOptions options = bn_measure_defaults();
    BnGround *ground = bn_measure(scene, &options, cause);
    bn_scene_free(scene);
    return ground;
}

/* A world that takes no elements. It has `ground`, which is borrowed, or takes sectors if that is
 * NULL. */
static BrushnavWorld *world_of(BnGround *ground, const BrushnavWorldOptions *options,
                               BrushnavError *error) {
    BrushnavWorld *world = world_new(options, error);
    if (!world) return NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(BnGround) first = ground ? bn_ground_ref(ground) : empty_ground(&cause);
    if (ground) {
        world->draft.ground = bn_ground_ref(ground);
    } else {
        world->draft.sectors = g_ptr_array_new();
        world->joined = g_ptr_array_ref(world->draft.sectors);
    }
    world = start(world, first, &cause);
    if (!world) bn_api_propagate_error(error, cause);
    return world;
}

BrushnavWorld *brushnav_world_new_streamed(const BrushnavWorldOptions *options,
                                           BrushnavError *error) {
    return world_of(NULL, options, error);
}

static void on_new_ground(void *data) {
    BrushnavWorld *world = data;
    g_mutex_lock(&world->lock);
    bn_world_wake(world);
    g_mutex_unlock(&world->lock);
}

static BnNavigator *navigator_for(BrushnavWorld *world, GError **cause) {
    const BrushnavWorldOptions *asked = &world->options;
    size_t memory = (size_t)MIN(asked->memory_cache_bytes, SIZE_MAX);
    g_autoptr(BnCache) cache = memory || asked->disk_cache ? bn_cache_new(memory) : NULL;
    if (asked->disk_cache)
        bn_cache_configure(cache, memory,
                           &(BnDiskOptions){asked->disk_cache_path, asked->disk_cache_bytes,
                                            asked->disk_cache != BRUSHNAV_DISK_CACHE_ON});
    BnNavigatorOptions options = bn_navigator_defaults();
    options.measure.rules =
        (BnRules){asked->stair_rise, asked->max_gap, asked->max_width, asked->min_island_area};
    options.measure.threads = asked->threads;
    options.measure.tile_size = asked->tile_size;
    options.measure.cache = cache;
    options.scene_kind = asked->carved ? BN_SCENE_CARVED : BN_SCENE_BUILT;
    options.move_interval = asked->move_interval;
    options.max_tiles = asked->max_tiles;
    options.changed = on_new_ground;
    options.user = world;
    return bn_navigator_new(&options, cause);
}

BrushnavWorld *brushnav_world_new(const BrushnavWorldOptions *options, BrushnavError *error) {
    BrushnavWorld *world = world_new(options, error);
    if (!world) return NULL;
    g_autoptr(GError) cause = NULL;
    world->navigator = navigator_for(world, &cause);
    g_autoptr(BnGround) ground =
        world->navigator ? bn_navigator_ground(world->navigator, &cause) : NULL;
    world = start(world, ground, &cause);
    if (!world) bn_api_propagate_error(error, cause);
    return world;
}

static BrushnavWorld *world_of_file(BnGround *ground, const GError *cause,
                                    const BrushnavWorldOptions *options, BrushnavError *error) {
    if (ground) return world_of(ground, options, error);
    bn_api_propagate_error(error, cause);
    return NULL;
}

BrushnavWorld *brushnav_world_load(const char *path, const BrushnavWorldOptions *options,
                                   BrushnavError *error) {
    if (!bn_api_check_given("the path", path, error)) return NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(BnGround) ground = bn_bnav_read(path, NULL, &cause);
    return world_of_file(ground, cause, options, error);
}

BrushnavWorld *brushnav_world_load_memory(const void *bytes, size_t size,
                                          const BrushnavWorldOptions *options,
                                          BrushnavError *error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(BnGround) ground = bn_bnav_parse(bytes, bytes ? size : 0, "(memory)", NULL, &cause);
    return world_of_file(ground, cause, options, error);
}

void brushnav_world_free(BrushnavWorld *world) {
    if (!world) return;
    g_mutex_lock(&world->lock);
    world->is_closing = true;
    g_cond_signal(&world->wake);
    g_mutex_unlock(&world->lock);
    if (world->worker) g_thread_join(world->worker);
    bn_navigator_free(world->navigator);
    bn_snapshot_unref(world->published);
    bn_router_cache_unref(world->routers);
    g_queue_clear_full(&world->pending, bn_pending_change_free);
    bn_ground_unref(world->draft.ground);
    g_clear_pointer(&world->draft.sectors, g_ptr_array_unref);
    g_clear_pointer(&world->joined, g_ptr_array_unref);
    bn_switches_unref(world->draft.switches);
    g_array_unref(world->agents);
    g_clear_error(&world->failure);
    g_cond_clear(&world->round_done);
    g_cond_clear(&world->wake);
    g_mutex_clear(&world->published_lock);
    g_mutex_clear(&world->lock);
    g_free(world);
}

bool brushnav_world_save(BrushnavWorld *world, const char *path, BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    g_autoptr(GError) cause = NULL;
    return bn_api_check_given("the world", world, error) &&
           bn_api_check_given("the path", path, error) &&
           (bn_bnav_write(snapshot->plain, NULL, path, &cause) ||
            bn_api_propagate_error(error, cause));
}

static void open_batch(BrushnavWorld *world) {
    if (!world->depth++ && world->navigator) bn_navigator_begin(world->navigator);
}

/* A batch that changes both elements and switches must appear as one, so its pending change waits
 * for the navigator's commit. */
static void close_batch(BrushnavWorld *world) {
    if (!world->depth || --world->depth) return;
    if (world->has_elements && world->has_draft_changes)
        world->draft.needs_commit = bn_navigator_commit_now(world->navigator);
    else if (world->navigator)
        bn_navigator_commit(world->navigator);
    if (world->has_draft_changes) {
        commit_draft(world);
        bn_world_wake(world);
    }
    world->has_elements = world->has_draft_changes = false;
}

void bn_world_enter(BrushnavWorld *world) {
    g_mutex_lock(&world->lock);
    open_batch(world);
}

void bn_world_leave(BrushnavWorld *world) {
    close_batch(world);
    g_mutex_unlock(&world->lock);
}

void brushnav_begin(BrushnavWorld *world) {
    bn_world_enter(world);
    g_mutex_unlock(&world->lock);
}

void brushnav_commit(BrushnavWorld *world) {
    g_mutex_lock(&world->lock);
    bn_world_leave(world);
}

/* The public callback both takes the progress and stops the wait. */
typedef struct Waiter {
    bool (*progress)(double done, void *user);
    void *user;
    bool has_stopped;
} Waiter;

static void report_to_waiter(double done, void *user) {
    Waiter *waiter = user;
    waiter->has_stopped = !waiter->progress(done, waiter->user);
}

static bool waiter_has_stopped(void *user) {
    return ((const Waiter *)user)->has_stopped;
}

bool brushnav_wait_near(BrushnavWorld *world, double distance,
                        bool (*progress)(double done, void *user), void *user,
                        BrushnavError *error) {
    if (!bn_api_check_given("the world", world, error) ||
        !bn_api_check_range("the distance", distance, 0, INFINITY, error))
        return false;
    g_autoptr(GError) cause = NULL;
    Waiter waiter = {progress, user, false};
    BnCancelToken cancel = {progress ? waiter_has_stopped : NULL, &waiter};
    BnProgress report = {progress ? report_to_waiter : NULL, &waiter};
    if (world->navigator && !bn_navigator_wait(world->navigator, distance, cancel, report, &cause))
        return bn_api_propagate_error(error, cause);
    return bn_world_await(world, cancel, report, error);
}

bool brushnav_wait(BrushnavWorld *world, BrushnavError *error) {
    return brushnav_wait_near(world, INFINITY, NULL, NULL, error);
}
