/* A world's part in its navigator's rounds. Each makes one snapshot of all that has been committed,
 * and publishes it to queries. */
#include "library/world.h"

#include "base/work.h"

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
    bn_world_retire(world, earlier);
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
    if (world->options.changed) bn_call_outside_work(world->options.changed, world->options.user);
    return true;
}

BnNavigatorClient bn_world_client(void) {
    return (BnNavigatorClient){publish, bn_world_work_while_idle, bn_world_state_clear,
                               bn_world_free_retired};
}
