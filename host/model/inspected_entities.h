/* The entities that a row of the inspector shows and edits. They are held by id, so that text typed
 * for them is still applied to them after the selection has changed. */
#pragma once

#include "host/model/editor.h"

/* Reference-counted. */
typedef struct BnSubject {
    BnEditor *editor;
    unsigned n_opened;
    GArray *ids;
} BnSubject;

/* A key's value across all of the inspected entities. */
typedef struct BnSharedValue {
    const char *text; /* borrowed from the map; NULL if it is absent or mixed */
    bool is_mixed;
} BnSharedValue;

/* `entities` holds BnEntity. */
BnSubject *bn_subject_new(BnEditor *editor, const GPtrArray *entities);
BnSubject *bn_subject_ref(BnSubject *subject);
void bn_subject_unref(BnSubject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnSubject, bn_subject_unref)

/* Empty once another map has been opened. */
BnIds bn_subject_ids(const BnSubject *subject);

BnSharedValue bn_subject_value(const BnSubject *subject, const char *key);

/* A new id set of all props that use the same model as one of the inspected entities. */
GArray *bn_subject_same_models(const BnSubject *subject);
