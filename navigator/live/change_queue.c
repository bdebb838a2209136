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

BnInbox bn_inbox_new(void) {
    return (BnInbox){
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

void bn_inbox_clear(BnInbox *inbox) {
    drop_changes(inbox->open);
    drop_changes(inbox->urgent);
    g_hash_table_unref(inbox->known);
    g_hash_table_unref(inbox->moves);
}

bool bn_inbox_add(BnInbox *inbox, BnThingChange change) {
    if (change.kind == BN_CHANGE_PUT)
        g_hash_table_add(inbox->known, g_memdup2(&change.id, sizeof change.id));
    if (!g_hash_table_contains(inbox->known, &change.id)) return false;
    if (change.kind == BN_CHANGE_REMOVE) g_hash_table_remove(inbox->known, &change.id);
    bn_inbox_begin(inbox);
    g_array_append_val(inbox->open, change);
    bn_inbox_commit(inbox);
    return true;
}

void bn_inbox_begin(BnInbox *inbox) {
    inbox->depth++;
}

/* Moves are throttled, unless their batch also has a change that is not. */
void bn_inbox_commit(BnInbox *inbox) {
    if (!inbox->depth || --inbox->depth || !inbox->open->len) return;
    const BnThingChange *changes = (const void *)inbox->open->data;
    bool only_moves = true;
    for (guint i = 0; i < inbox->open->len; i++) only_moves &= changes[i].kind == BN_CHANGE_MOVE;
    inbox->last_commit++;
    if (only_moves && !bn_inbox_has_moves(inbox)) inbox->first_move_commit = inbox->last_commit;
    for (guint i = 0; i < inbox->open->len; i++) {
        if (only_moves)
            g_hash_table_add(inbox->moves, g_memdup2(&changes[i], sizeof *changes));
        else
            g_hash_table_remove(inbox->moves, &changes[i].id);
    }
    if (!only_moves) g_array_append_vals(inbox->urgent, changes, inbox->open->len);
    g_array_set_size(inbox->open, 0);
}

static gboolean take_move(void *move, void *value G_GNUC_UNUSED, void *changes) {
    g_array_append_vals(changes, move, 1);
    return TRUE;
}

GArray *bn_inbox_take(BnInbox *inbox, bool with_moves, uint64_t *commit) {
    GArray *changes = inbox->urgent;
    inbox->urgent = new_changes();
    if (with_moves) g_hash_table_foreach_remove(inbox->moves, take_move, changes);
    *commit = bn_inbox_has_moves(inbox) ? inbox->first_move_commit - 1 : inbox->last_commit;
    return changes;
}

void bn_change_apply(const BnThingChange *change, BnThings *things) {
    if (change->kind == BN_CHANGE_MOVE)
        bn_things_move(things, change->id, change->pose);
    else
        bn_things_put(things, change->id, change->scene, &change->lazy);
}
