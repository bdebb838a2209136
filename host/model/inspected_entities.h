/* The entities that a row of the inspector shows and edits. They are held by id, so that text typed
 * for them is still applied to them after the selection has changed. */
#pragma once

#include "host/model/editor.h"

/* Reference-counted. */
typedef struct BnInspectedEntities {
    BnEditor *editor;
    unsigned map_generation;
    GArray *ids;
} BnInspectedEntities;

/* A key's value across all of the inspected entities. */
typedef struct BnSharedValue {
    const char *text; /* borrowed from the map; NULL if it is absent or mixed */
    bool is_mixed;
} BnSharedValue;

/* `entities` holds BnEntity. */
BnInspectedEntities *bn_inspected_new(BnEditor *editor, const GPtrArray *entities);
BnInspectedEntities *bn_inspected_ref(BnInspectedEntities *inspected);
void bn_inspected_unref(BnInspectedEntities *inspected);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnInspectedEntities, bn_inspected_unref)

/* Empty once another map has been opened. */
BnIds bn_inspected_ids(const BnInspectedEntities *inspected);

BnSharedValue bn_inspected_value(const BnInspectedEntities *inspected, const char *key);

/* What holds for those of the entities that lack the field's key, as its addon says. Both are NULL
 * if it says nothing. Where the entities differ, `value` is NULL and `source` says so. */
typedef struct BnSharedImplied {
    char *value, *source;
} BnSharedImplied;

BnSharedImplied bn_inspected_implied(const BnInspectedEntities *inspected, const BnKeyField *field);
void bn_shared_implied_clear(BnSharedImplied *implied);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnSharedImplied, bn_shared_implied_clear)

#define BN_SPAWNFLAGS_KEY "spawnflags"

typedef struct BnSharedFlags {
    unsigned of_all, of_any;
} BnSharedFlags;

BnSharedFlags bn_inspected_flags(const BnInspectedEntities *inspected);

/* One step to undo. Each entity keeps its other flags. */
void bn_inspected_set_flag(const BnInspectedEntities *inspected, unsigned flag, bool on);

/* A new id set of all props that use the same model as one of the inspected entities. */
GArray *bn_inspected_same_models(const BnInspectedEntities *inspected);
