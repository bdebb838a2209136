/* A world's worker thread. Each round makes one snapshot of all that has been committed, and
 * publishes it to queries. */
#include "library/world.h"
#include "navigator/sector/sector.h"

enum { POLL_PERIOD = 20 * G_TIME_SPAN_MILLISECOND };

void bn_pending_change_free(void *change) {
    bn_ground_unref(((BnPendingChange *)change)->ground);
    g_clear_pointer(&((BnPendingChange *)change)->sectors, g_ptr_array_unref);
    bn_switches_unref(((BnPendingChange *)change)->switches);
    g_free(change);
}

void bn_world_wake(BrushnavWorld *world) {
    world->has_work = true;
    g_cond_signal(&world->wake);
}

/* False if the world is closing. It polls while a change is pending, since that may wait for a
 * commit that makes no new ground, and the navigator does not report those. */
static bool wait_for_work(BrushnavWorld *world, uint64_t *ticket) {
    g_mutex_lock(&world->lock);
    while (!world->is_closing && !world->has_work) {
        if (world->pending.length == 1)
            g_cond_wait(&world->wake, &world->lock);
        else if (!g_cond_wait_until(&world->wake, &world->lock,
                                    g_get_monotonic_time() + POLL_PERIOD))
            break;
    }
    world->has_work = false;
    *ticket = world->last_ticket;
    g_mutex_unlock(&world->lock);
    return !world->is_closing;
}

static BnGround *ground_of_sectors(const BrushnavWorld *world, const GPtrArray *sectors,
                                   BnGround *earlier, GError **error) {
    if (sectors == world->joined) return bn_ground_ref(earlier);
    BnMeasureOptions options = bn_measure_defaults();
    options.threads = world->options.threads;
    return bn_sectors_join((void *)sectors->pdata, (int)sectors->len, earlier, &options, error);
}

static BnWorldSnapshot *make_snapshot(BrushnavWorld *world, BnWorldSnapshot *earlier,
                                      GError **error) {
    uint64_t commit = 0;
    g_autoptr(BnGround) ground =
        world->navigator ? bn_navigator_ground_at(world->navigator, &commit, error) : NULL;
    if (world->navigator && !ground) return NULL;

    g_mutex_lock(&world->lock);
    GQueue *pending = &world->pending;
    while (pending->length > 1 &&
           ((BnPendingChange *)g_queue_peek_nth(pending, 1))->needs_commit <= commit)
        bn_pending_change_free(g_queue_pop_head(pending));
    const BnPendingChange *change = g_queue_peek_head(pending);
    if (change->ground) ground = bn_ground_ref(change->ground);
    g_autoptr(GPtrArray) sectors = change->sectors ? g_ptr_array_ref(change->sectors) : NULL;
    g_autoptr(BnSwitches) switches = bn_switches_ref(change->switches);
    g_autoptr(GArray) agents = g_array_copy(world->agents);
    g_mutex_unlock(&world->lock);

    if (sectors) ground = ground_of_sectors(world, sectors, earlier->plain, error);
    if (!ground) return NULL;
    BnWorldSnapshot *snapshot = bn_snapshot_new(
        earlier,
        (BnSnapshotInputs){ground, switches, agents, world->routers, world->options.threads},
        error);
    if (snapshot && sectors) {
        g_ptr_array_unref(world->joined);
        world->joined = g_steal_pointer(&sectors);
    }
    return snapshot;
}

BnWorldSnapshot *bn_world_snapshot(BrushnavWorld *world) {
    if (!world) return NULL;
    g_mutex_lock(&world->published_lock);
    BnWorldSnapshot *snapshot = bn_snapshot_ref(world->published);
    g_mutex_unlock(&world->published_lock);
    return snapshot;
}

static void publish(BrushnavWorld *world, BnWorldSnapshot *snapshot) {
    g_mutex_lock(&world->published_lock);
    BnWorldSnapshot *earlier = world->published;
    world->published = bn_snapshot_ref(snapshot);
    g_mutex_unlock(&world->published_lock);
    bn_snapshot_unref(earlier);
    if (world->options.changed) world->options.changed(world->options.user);
}

static void run_round(BrushnavWorld *world, uint64_t ticket) {
    GError *error = NULL;
    g_autoptr(BnWorldSnapshot) earlier = bn_world_snapshot(world);
    g_autoptr(BnWorldSnapshot) snapshot = make_snapshot(world, earlier, &error);
    if (snapshot && snapshot != earlier) publish(world, snapshot);
    g_mutex_lock(&world->lock);
    g_clear_error(&world->failure);
    world->failure = error;
    world->served = ticket;
    g_cond_broadcast(&world->round_done);
    g_mutex_unlock(&world->lock);
}

void *bn_world_work(void *world) {
    for (uint64_t ticket = 0; wait_for_work(world, &ticket);) run_round(world, ticket);
    return NULL;
}

bool bn_world_await(BrushnavWorld *world, BnCancelToken cancel, BnProgress progress,
                    BrushnavError *error) {
    if (g_thread_self() == world->worker)
        return bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                           "a world cannot be waited for from its own callback");
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&world->lock);
    uint64_t ticket = ++world->last_ticket;
    bn_world_wake(world);
    while (world->served < ticket) {
        if (g_cond_wait_until(&world->round_done, &world->lock,
                              g_get_monotonic_time() + POLL_PERIOD) ||
            !cancel.is_cancelled)
            continue;
        g_clear_pointer(&locked, g_mutex_locker_free);
        bn_report_progress(progress, 1);
        if (bn_is_cancelled(cancel))
            return bn_api_fail(error, BRUSHNAV_ERROR_STOPPED, "waiting was stopped");
        locked = g_mutex_locker_new(&world->lock);
    }
    return !world->failure || bn_api_propagate_error(error, world->failure);
}
