/* The ground piece by piece, for a fill that draws again only what changed, and for seeing tiles.
 */
#pragma once

#include "navigator/ground.h"

/* A part of a tile, with its patches as they are before they merge with those of other parts. */
typedef struct BnTilePart {
    BnRect rect, tile;
    uint64_t stamp; /* the same for as long as its patches are, and never another's */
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
