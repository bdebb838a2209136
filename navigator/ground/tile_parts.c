/* Lists each block's unmerged patches, and holds a reference to the ground that owns them. */
#include "navigator/ground/tile_parts.h"

#include "navigator/ground/storage.h"

typedef struct Held {
    BnTileParts parts;
    BnGround *ground;
    BnTilePart all[];
} Held;

BnTileParts *bn_ground_parts(BnGround *ground, unsigned passes_clip) {
    const BnGround *view = bn_ground_for(ground, passes_clip);
    Held *held = g_malloc(sizeof *held + (size_t)view->n_work * sizeof(BnTilePart));
    *held = (Held){{held->all, view->n_work}, bn_ground_ref(ground)};
    for (int i = 0; i < view->n_work; i++) {
        const BnBlockWork *work = &view->work[i];
        held->all[i] = (BnTilePart){.rect = work->cut->block.rect,
                                    .tile = work->tile,
                                    .stamp = work->stamp,
                                    .patches = work->patches->patches.at,
                                    .n_patches = work->patches->patches.count,
                                    .n_builds = work->n_builds};
    }
    return &held->parts;
}

void bn_tile_parts_free(BnTileParts *parts) {
    if (parts) bn_ground_unref(((Held *)parts)->ground);
    g_free(parts);
}
