/* A world's part in its navigator's rounds. Each makes one snapshot of all that has been committed,
 * and publishes it to queries. Routes need no width, so that is measured once rounds pause. */
#include "library/world.h"

void bn_world_state_clear(void *state) {
    bn_chunk_selection_unref(((BnWorldState *)state)->chunks);
    bn_switches_unref(((BnWorldState *)state)->switches);
}

BnWorldSnapshot *bn_world_snapshot(BrushnavWorld *world) {
    if (!world) return NULL;
    g_mutex_lock(&world->published_lock);
    BnWorldSnapshot *snapshot = bn_snapshot_ref(world->published);
    g_mutex_unlock(&world->published_lock);
    return snapshot;
}

/* A new reference. `measured` is the navigator's. */
static BnGround *next_ground(const BrushnavWorld *world, BnGround *measured,
                             const BnChunkSelection *chunks, BnGround *earlier, GError **error) {
    if (world->takes_elements) return bn_ground_ref(measured);
    if (chunks == world->joined) return bn_ground_ref(earlier);
    BnMeasureOptions options = bn_measure_defaults();
    options.threads = world->options.threads;
    options.for_routes_only = true;
    return bn_chunks_join(chunks, earlier, &options, error);
}

static BnWorldSnapshot *next_snapshot(BrushnavWorld *world, BnGround *measured,
                                      const BnWorldState *state, BnWorldSnapshot *earlier,
                                      GError **error) {
    g_autoptr(BnGround) ground = next_ground(world, measured, state->chunks, earlier->plain, error);
    if (!ground) return NULL;
    g_mutex_lock(&world->lock);
    g_autoptr(GArray) agents = g_array_copy(world->agents);
    g_mutex_unlock(&world->lock);
    return bn_snapshot_new(
        earlier, (BnSnapshotInputs){ground, state->switches, agents, world->routers}, error);
}

static void replace_snapshot(BrushnavWorld *world, BnWorldSnapshot *snapshot) {
    g_mutex_lock(&world->published_lock);
    BnWorldSnapshot *earlier = world->published;
    world->published = bn_snapshot_ref(snapshot);
    g_mutex_unlock(&world->published_lock);
    bn_snapshot_unref(earlier);
}

static bool publish(BnGround *measured, const void *committed, void *user, GError **error) {
    BrushnavWorld *world = user;
    g_autoptr(BnWorldSnapshot) earlier = bn_world_snapshot(world);
    const BnWorldState *state =
        committed ? committed : &(BnWorldState){world->joined, earlier->switches};
    g_autoptr(BnWorldSnapshot) snapshot = next_snapshot(world, measured, state, earlier, error);
    if (!snapshot || snapshot == earlier) return snapshot != NULL;
    if (state->chunks != world->joined) {
        bn_chunk_selection_unref(world->joined);
        world->joined = bn_chunk_selection_ref(state->chunks);
    }
    replace_snapshot(world, snapshot);
    if (world->options.changed) world->options.changed(world->options.user);
    return true;
}

static void give_patches(BrushnavWorld *world, BnWorldSnapshot *snapshot, GError **error) {
    BnLazyPatches *patches = bn_lazy_patches_new(
        (BnLazyPatchesInput){snapshot->plain, snapshot->switches, world->last_patches, world->cache,
                             world->options.threads},
        error);
    if (!patches) return;
    bn_lazy_patches_unref(world->last_patches);
    world->last_patches = bn_lazy_patches_ref(patches);
    snapshot->patches = patches;
}

BnLazyPatches *bn_world_patches(BrushnavWorld *world, BnWorldSnapshot *snapshot, GError **error) {
    if (snapshot->patches) return snapshot->patches;
    g_mutex_lock(&world->patches_lock);
    if (!snapshot->patches) give_patches(world, snapshot, error);
    BnLazyPatches *patches = snapshot->patches;
    g_mutex_unlock(&world->patches_lock);
    return patches;
}

/* A failure is no loss: a query measures what it lacks, and reports its own. */
static void work_while_idle(BnCancelToken cancel, void *world) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    BnLazyPatches *patches = bn_world_patches(world, snapshot, NULL);
    if (patches) bn_lazy_patches_measure(patches, cancel, NULL);
    for (int i = 0; i < snapshot->n_agents; i++)
        bn_router_prepare_blockers(snapshot->agents[i].plain, cancel, NULL);
}

BnNavigatorClient bn_world_client(void) {
    return (BnNavigatorClient){publish, work_while_idle, bn_world_state_clear};
}
