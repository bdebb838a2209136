/* Old snapshots and routers take long to free. So the game's threads only list those that they let
 * go of, and the world frees them on its thread, or in its next step. */
#include "library/world.h"

static void list_snapshot(BnWorldSnapshot *snapshot, void *owner) {
    BrushnavWorld *world = owner;
    g_mutex_lock(&world->published_lock);
    snapshot->next_retired = world->retired;
    world->retired = snapshot;
    g_mutex_unlock(&world->published_lock);
    bn_navigator_request_collection(world->navigator);
}

void bn_world_retire(BrushnavWorld *world, BnWorldSnapshot *snapshot) {
    snapshot->retire = list_snapshot;
    snapshot->owner = world;
    bn_snapshot_unref(snapshot);
}

void bn_world_release_router(BnRouter *router, void *user) {
    BrushnavWorld *world = user;
    if (!router) return;
    g_mutex_lock(&world->published_lock);
    g_ptr_array_add(world->released, router);
    bool is_first = world->released->len == 1;
    g_mutex_unlock(&world->published_lock);
    if (is_first) bn_navigator_request_collection(world->navigator);
}

static BnRouter *take_router(BrushnavWorld *world) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&world->published_lock);
    GPtrArray *released = world->released;
    return released->len ? g_ptr_array_steal_index_fast(released, released->len - 1) : NULL;
}

void bn_world_free_retired(void *user) {
    BrushnavWorld *world = user;
    for (BnRouter *router = take_router(world); router; router = take_router(world))
        bn_router_unref(router);
    g_mutex_lock(&world->published_lock);
    BnWorldSnapshot *next = g_steal_pointer(&world->retired);
    g_mutex_unlock(&world->published_lock);
    while (next) {
        BnWorldSnapshot *snapshot = next;
        next = snapshot->next_retired;
        bn_snapshot_free(snapshot);
    }
}
