/* Finds the patches and blocks that one clip variant has in common with another, so that a .bnav
 * stores them once. */
#pragma once

#include "base/int_map.h"
#include "measure/cells/cell.h"
#include "navigator/ground/ground.h"

/* A hash table of a ground's patches, which it borrows. */
typedef struct BnPatchTable {
    const BnPatch *patches;
    BnIntMap indices; /* by a hash of two corners */
} BnPatchTable;

BnPatchTable bn_patch_table_new(const BnGround *ground, BnArena *arena);

/* The index of the equal patch, or -1. */
int bn_find_duplicate_patch(const BnPatchTable *table, const BnPatch *patch);

/* The index of the equal block in `ground`, from `from` on, or -1. */
int bn_find_duplicate_block(const BnGround *ground, const BnBlock *block, int from);
