/* What a world makes while its rounds pause: the patches, their width, and the graphs that explain
 * blocked routes. They take much memory, so each is made ahead only once a game has asked for it.
 */
#include "library/world.h"

void bn_world_note_use(BrushnavWorld *world, BnWorldUse use) {
    if (!(world->uses & use) && !(atomic_fetch_or(&world->uses, use) & use))
        bn_navigator_request_idle_work(world->navigator);
}

/* Queries measure patches too. In a stepped world they must not push out of the cache what rounds
 * need, or they would decide how long a round takes. */
BnCache *bn_world_patches_cache(const BrushnavWorld *world) {
    return world->options.stepped ? NULL : world->cache;
}

static BnLazyPatches *last_patches(BrushnavWorld *world) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&world->patches_lock);
    return world->last_patches ? bn_lazy_patches_ref(world->last_patches) : NULL;
}

/* They are made without the lock, since idle work may be suspended here. */
static void give_patches(BrushnavWorld *world, BnWorldSnapshot *snapshot, GError **error) {
    g_autoptr(BnLazyPatches) earlier = last_patches(world);
    g_autoptr(BnLazyPatches) patches = bn_lazy_patches_new(
        (BnLazyPatchesInput){snapshot->plain, snapshot->switches, earlier,
                             bn_world_patches_cache(world), world->options.threads},
        error);
    G_GNUC_UNUSED g_autoptr(BnLazyPatches) replaced = NULL;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&world->patches_lock);
    if (!patches || snapshot->patches) return;
    replaced = world->last_patches;
    world->last_patches = bn_lazy_patches_ref(patches);
    snapshot->patches = g_steal_pointer(&patches);
}

BnLazyPatches *bn_world_patches(BrushnavWorld *world, BnWorldSnapshot *snapshot, GError **error) {
    bn_world_note_use(world, BN_ASKED_FOR_PATCHES);
    if (snapshot->patches) return snapshot->patches;
    g_autoptr(GError) cause = NULL;
    give_patches(world, snapshot, &cause);
    if (!cause) return snapshot->patches;
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

/* A failure is no loss: a query measures what it lacks, and reports its own. */
void bn_world_work_while_idle(BnCancelToken cancel, void *user) {
    BrushnavWorld *world = user;
    unsigned uses = world->uses;
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    BnLazyPatches *patches =
        uses & BN_ASKED_FOR_PATCHES ? bn_world_patches(world, snapshot, NULL) : NULL;
    if (patches && uses & BN_ASKED_FOR_WIDTH) bn_lazy_patches_measure(patches, cancel, NULL);
    for (int i = 0; uses & BN_ASKED_FOR_BLOCKERS && i < snapshot->n_agents; i++)
        bn_router_prepare_blockers(snapshot->agents[i].plain, cancel, NULL);
}
