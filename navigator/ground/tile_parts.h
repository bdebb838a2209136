/* A ground's patches block by block, so that the fill can redraw only what changed, and so that
 * tiles can be shown. */
#pragma once

#include "navigator/ground/ground.h"

/* One block of a tile, with its patches as they are before they merge with those of other blocks.
 */
typedef struct BnTilePart {
    BnRect rect, tile;
    uint64_t stamp; /* changes whenever its patches do, and is unique among all parts */
    const BnPatch *patches;
    int n_patches;
    int n_builds; /* how often its patches have changed */
} BnTilePart;

typedef struct BnTileParts {
    const BnTilePart *at;
    int count;
} BnTileParts;

/* Keeps a reference to `ground`. One that was read from a file has no parts. */
BnTileParts *bn_ground_parts(BnGround *ground, unsigned passes_clip);
void bn_tile_parts_free(BnTileParts *parts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnTileParts, bn_tile_parts_free)
