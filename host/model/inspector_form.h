/* The list of rows that the inspector shows for the selection. It borrows from the editor and its
 * map, so it must not be kept. */
#pragma once

#include "host/model/editor.h"

typedef struct BnFormField {
    const BnKeyField *field;
    GPtrArray *entities; /* the selected entities that have this field */
} BnFormField;

typedef struct BnFormFlag {
    int bit;
    const char *name; /* NULL unless every entity's class gives it this one */
} BnFormFlag;

typedef struct BnForm {
    GPtrArray *entities; /* of BnEntity: the world if nothing else is selected */
    GPtrArray *sections; /* the headings over `fields` and `actions`, each once */
    GArray *fields;      /* of BnFormField */
    GArray *actions;     /* of guint: indices of the editor's `actions` that apply */
    GPtrArray *keys;     /* the names of the keys that no field or flag covers, each once */
    GArray *flags;       /* of BnFormFlag: the spawnflags that are named or set */
} BnForm;

BnForm bn_form_of_selection(const BnEditor *editor);
void bn_form_clear(BnForm *form);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnForm, bn_form_clear)

/* The heading for a field's or an action's `section`, which may be NULL. */
const char *bn_form_heading(const char *section);

/* A string that is equal for two forms if they have the same rows for the same entities. Free with
 * g_free. */
char *bn_form_signature(const BnForm *form, const BnEditor *editor);
