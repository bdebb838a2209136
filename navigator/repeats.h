/* What one view of a ground has in common with another, as far as a .bnav stores it. */
#pragma once

#include "measure/cell.h"
#include "navigator/ground.h"

/* A ground's patches, which it borrows, by their content. */
typedef struct BnPatchTable {
    const BnPatch *patches;
    int *slots; /* an index plus 1, or 0; the caller frees them with g_free */
    size_t mask;
} BnPatchTable;

BnPatchTable bn_patch_table_new(const BnGround *ground);

/* The index of the equal patch, or -1. */
int bn_repeated_patch(const BnPatchTable *table, const BnPatch *patch);

/* The index of the equal block in `ground`, from `from` on, or -1. */
int bn_repeated_block(const BnGround *ground, const BnBlock *block, int from);
