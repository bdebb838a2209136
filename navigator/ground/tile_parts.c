/* Lists each block's unmerged patches, and holds a reference to the ground that owns them. */
#include "navigator/ground/tile_parts.h"

#include "navigator/ground/storage.h"

typedef struct OwnedParts {
    BnTileParts parts;
    BnGround *ground;
    BnTilePart all[];
} OwnedParts;

BnTileParts *bn_ground_parts(BnGround *ground, unsigned passes_clip) {
    const BnGround *variant = bn_ground_for(ground, passes_clip);
    OwnedParts *owned = g_malloc(sizeof *owned + (size_t)variant->n_work * sizeof(BnTilePart));
    *owned = (OwnedParts){{owned->all, variant->n_work}, bn_ground_ref(ground)};
    for (int i = 0; i < variant->n_work; i++) {
        const BnBlockWork *work = &variant->work[i];
        owned->all[i] = (BnTilePart){.rect = work->cut->block.rect,
                                     .tile = work->tile,
                                     .stamp = work->stamp,
                                     .patches = work->patches->patches.at,
                                     .n_patches = work->patches->patches.count,
                                     .n_builds = work->n_builds};
    }
    return &owned->parts;
}

void bn_tile_parts_free(BnTileParts *parts) {
    if (parts) bn_ground_unref(((OwnedParts *)parts)->ground);
    g_free(parts);
}
