/* Changes collect in an open batch until it is committed. A batch of nothing but moves is then
 * coalesced to the latest move of each thing, so that the worker can throttle moves. Any other
 * batch is urgent. */
#include "navigator/live/change_queue.h"

static GArray *new_changes(void) {
    return g_array_new(FALSE, FALSE, sizeof(BnThingChange));
}

static GHashTable *new_set(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

BnChangeQueue bn_change_queue_new(void) {
    return (BnChangeQueue){
        .known = new_set(), .open = new_changes(), .urgent = new_changes(), .moves = new_set()};
}

static void drop_changes(GArray *changes) {
    for (guint i = 0; i < changes->len; i++) {
        const BnThingChange *change = &g_array_index(changes, BnThingChange, i);
        bn_scene_free(change->scene);
        if (change->lazy.release) change->lazy.release(change->lazy.user);
    }
    g_array_unref(changes);
}

void bn_change_queue_clear(BnChangeQueue *queue) {
    drop_changes(queue->open);
    drop_changes(queue->urgent);
    g_hash_table_unref(queue->known);
    g_hash_table_unref(queue->moves);
}

bool bn_change_queue_add(BnChangeQueue *queue, BnThingChange change) {
    if (change.kind == BN_CHANGE_PUT)
        g_hash_table_add(queue->known, g_memdup2(&change.id, sizeof change.id));
    if (!g_hash_table_contains(queue->known, &change.id)) return false;
    if (change.kind == BN_CHANGE_REMOVE) g_hash_table_remove(queue->known, &change.id);
    bn_change_queue_begin(queue);
    g_array_append_val(queue->open, change);
    bn_change_queue_commit(queue);
    return true;
}

void bn_change_queue_begin(BnChangeQueue *queue) {
    queue->depth++;
}

/* Moves are throttled, unless their batch also has a change that is not. */
void bn_change_queue_commit(BnChangeQueue *queue) {
    if (!queue->depth || --queue->depth || !queue->open->len) return;
    const BnThingChange *changes = (const void *)queue->open->data;
    bool only_moves = true;
    for (guint i = 0; i < queue->open->len; i++) only_moves &= changes[i].kind == BN_CHANGE_MOVE;
    queue->last_commit++;
    if (only_moves && !bn_change_queue_has_moves(queue))
        queue->first_move_commit = queue->last_commit;
    for (guint i = 0; i < queue->open->len; i++) {
        if (only_moves)
            g_hash_table_add(queue->moves, g_memdup2(&changes[i], sizeof *changes));
        else
            g_hash_table_remove(queue->moves, &changes[i].id);
    }
    if (!only_moves) g_array_append_vals(queue->urgent, changes, queue->open->len);
    g_array_set_size(queue->open, 0);
}

static gboolean take_move(void *move, void *value G_GNUC_UNUSED, void *changes) {
    g_array_append_vals(changes, move, 1);
    return TRUE;
}

GArray *bn_change_queue_take(BnChangeQueue *queue, bool with_moves, uint64_t *commit) {
    GArray *changes = queue->urgent;
    queue->urgent = new_changes();
    if (with_moves) g_hash_table_foreach_remove(queue->moves, take_move, changes);
    *commit = bn_change_queue_has_moves(queue) ? queue->first_move_commit - 1 : queue->last_commit;
    return changes;
}

void bn_change_apply(const BnThingChange *change, BnThings *things) {
    if (change->kind == BN_CHANGE_MOVE)
        bn_things_move(things, change->id, change->pose);
    else
        bn_things_put(things, change->id, change->scene, &change->lazy);
}

void bn_change_drop_if_empty(BnThingChange *change) {
    if (!change->scene) return;
    BnSceneContents contents = bn_scene_contents(change->scene);
    if (contents.n_elements || contents.n_seeds || contents.n_devices) return;
    g_clear_pointer(&change->scene, bn_scene_free);
    change->kind = BN_CHANGE_REMOVE;
}
