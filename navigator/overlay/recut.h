/* Cuts again the stored blocks in which something differs from the stored geometry, and makes
 * blocks where things lie outside them all. */
#pragma once

#include "navigator/overlay/stored_level.h"

/* An element that a thing adds, or a stored one that is gone. */
typedef struct BnDifference {
    BnRect rect;
    BnHash hash;
    const BnElement *added; /* NULL if it is gone */
} BnDifference;

typedef struct BnRecutInput {
    const BnStoredLevel *level;
    GHashTable *unpacked;      /* as in unpacked.h; it is added to */
    const GArray *differences; /* BnDifference, those that are added in the order that they count */
    BnParallel *parallel;
} BnRecutInput;

/* An empty table of the squares that have been cut again. */
GHashTable *bn_recuts_new(void);

/* Returns the BnCutTile of all blocks, in Z-order. They hold until the next call with these
 * `recuts`, which reuses those whose input is the same. NULL and `error` on failure. */
GArray *bn_recut(const BnRecutInput *input, GHashTable *recuts, GError **error);
