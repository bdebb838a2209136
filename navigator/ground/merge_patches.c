/* Merges the patches of all blocks into one indexed list, joining those that a block's border has
 * split. It takes time in proportion to the whole level, so it is put off until somebody asks. */
#include "navigator/ground/storage.h"
#include "navigator/task.h"

static bool is_on_border(const BnPatch *patch, BnRect block) {
    BnRect rect = bn_rect_grown(bn_polygon_rect(patch->shape), BN_TOL_FLUSH);
    return rect.low.x < block.low.x || rect.low.y < block.low.y || rect.high.x > block.high.x ||
           rect.high.y > block.high.y;
}

static void merge_blocks(void *context, BnArena *arena, BnArena *scratch) {
    BnGround *ground = context;
    const BnBlockWork *work = ground->work;
    int count = 0, n_inner = 0, n_outer = 0;
    for (int i = 0; i < ground->n_work; i++) count += work[i].patches->patches.count;
    BnPatch *patches = BN_NEW(arena, BnPatch, count);
    BnPatch *outer = BN_NEW(scratch, BnPatch, count);
    for (int i = 0; i < ground->n_work; i++) {
        for (int k = 0; k < work[i].patches->patches.count; k++) {
            const BnPatch *patch = &work[i].patches->patches.at[k];
            *(is_on_border(patch, ground->space.blocks[i].block.rect) ? &outer[n_outer++]
                                                                      : &patches[n_inner++]) =
                *patch;
        }
    }
    n_outer = bn_merge_patches(outer, n_outer, scratch);
    for (int i = 0; i < n_outer; i++) {
        outer[i].shape.points = BN_COPY(arena, outer[i].shape.points, outer[i].shape.count);
        patches[n_inner + i] = outer[i];
    }
    bn_ground_set_patches(ground, patches, n_inner + n_outer, arena);
}

static bool finish_variant(BnGround *variant, GError **error) {
    if (!variant || variant->is_finished || variant->lacks_patches) return true;
    BnArena arena = {0};
    bool done = bn_run_task(variant->packed ? variant->packed->unpack : merge_blocks, variant,
                            &arena, error);
    bn_arena_adopt(&variant->arena, &arena);
    return done;
}

bool bn_ground_finish(BnGround *ground, GError **error) {
    if (!bn_ground_unpack_variants(ground, error)) return false;
    g_mutex_lock(&ground->finishing);
    bool done = finish_variant(ground, error);
    for (int i = 0; done && i < BN_N_CLIP_SETS; i++)
        done = finish_variant(ground->variants[i], error);
    g_mutex_unlock(&ground->finishing);
    return done;
}
