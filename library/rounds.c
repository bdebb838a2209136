/* A world's part in its navigator's rounds. Each makes one snapshot of all that has been committed,
 * and publishes it to queries. */
#include "library/world.h"

#include "base/work.h"
#include "library/level.h"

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

static BnWorldSnapshot *next_snapshot(BrushnavWorld *world, BnGround *measured,
                                      const BnWorldState *state, BnWorldSnapshot *earlier,
                                      GError **error) {
    g_autoptr(BnGround) ground =
        bn_world_ground(world, measured, state->chunks, earlier->plain, error);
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
    const BnWorldState *state = committed ? committed : &(BnWorldState){NULL, earlier->switches};
    g_autoptr(BnWorldSnapshot) snapshot = next_snapshot(world, measured, state, earlier, error);
    if (!snapshot || snapshot == earlier) return snapshot != NULL;
    replace_snapshot(world, snapshot);
    if (world->options.changed) bn_call_outside_work(world->options.changed, world->options.user);
    return true;
}

BnNavigatorClient bn_world_client(void) {
    return (BnNavigatorClient){publish, bn_world_work_while_idle, bn_world_state_clear,
                               bn_world_free_retired, NULL};
}
