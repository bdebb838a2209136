/* Gives a loaded ground's clip variants their cells. They are made without the lock, since a round
 * may be suspended here, and the first to be ready are kept. */
#include "navigator/ground/storage.h"
#include "navigator/task.h"

static bool unpack(BnGround *ground, BnGround *variant, GError **error) {
    BnGround draft = {.packed_cells = variant->packed_cells};
    bool done = bn_run_task(draft.packed_cells->unpack, &draft, &draft.arena, error);
    g_mutex_lock(&ground->finishing);
    if (done && !variant->is_unpacked) {
        variant->space = draft.space;
        variant->inside = draft.inside;
        bn_arena_adopt(&variant->arena, &draft.arena);
        variant->is_unpacked = true;
    }
    g_mutex_unlock(&ground->finishing);
    bn_arena_free(&draft.arena);
    return done;
}

static bool unpack_all(BnGround *ground, bool is_anew, GError **error) {
    for (int i = 0; i < BN_N_CLIP_SETS; i++) {
        BnGround *variant = ground->variants[i];
        bool is_wanted = variant && variant->packed_cells && (is_anew || !variant->is_unpacked);
        if (is_wanted && !unpack(ground, variant, error)) return false;
    }
    return true;
}

bool bn_ground_unpack_variants(BnGround *ground, GError **error) {
    return unpack_all(ground, false, error);
}

bool bn_ground_unpack_variants_anew(BnGround *ground, GError **error) {
    return unpack_all(ground, true, error);
}
