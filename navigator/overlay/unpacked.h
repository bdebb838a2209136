/* Stored geometry that a change has needed: as a scene, with a spatial index of its elements. */
#pragma once

#include "base/parallel.h"
#include "geom/index.h"
#include "navigator/format/geometry.h"

typedef struct BnUnpacked {
    BnGeometry *geometry;
    BnScene *scene;
    BnIndex index;
    bool *is_gone; /* for each element: whether a thing has taken its entity's place */
    BnArena arena;
} BnUnpacked;

/* An empty table of them, by geometry. */
GHashTable *bn_unpacked_table_new(void);

/* From the table, to which it is added if need be. NULL if memory ran out, and then `parallel` has
 * failed. */
BnUnpacked *bn_unpacked_get(GHashTable *table, const BnGeometry *geometry, BnParallel *parallel);

/* Drops all but those of these geometries, and sets no element to be gone. */
void bn_unpacked_table_reset(GHashTable *table, GPtrArray *geometries);
