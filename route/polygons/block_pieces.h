/* The eroded pieces of one block, and which regions of its earlier mesh they leave as they were. */
#pragma once

#include "route/polygons/block_mesh.h"
#include "route/polygons/covers.h"

typedef struct BnBlockPieces {
    BnEroded eroded;
    BnPieces pieces;
    const int *first_open; /* for each cell and one more: its first in eroded.open */
    const uint8_t *covers; /* see bn_find_covers */
} BnBlockPieces;

/* See bn_make_block_mesh. The result lives in `held`. */
BnBlockPieces bn_find_block_pieces(int block, BnAreaCutter cutter, const BnBlockMesh *earlier,
                                   BnArena *held, BnArena *scratch);
