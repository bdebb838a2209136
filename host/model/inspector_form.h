/* Which rows the inspector has for the selection. It borrows from the editor and its map, so it
 * must not be kept. */
#pragma once

#include "host/model/editor.h"

typedef struct BnFormField {
    const BnKeyField *field;
    GPtrArray *entities; /* those of the selection that have it */
} BnFormField;

typedef struct BnForm {
    GPtrArray *entities; /* of BnEntity: the world is left out if there are others */
    GPtrArray *sections; /* the headings over `fields` and `actions`, each once */
    GArray *fields;      /* of BnFormField */
    GArray *actions;     /* of guint: places in the editor's, of those that apply */
    GPtrArray *keys;     /* the names that no field covers, each once */
} BnForm;

BnForm bn_form_of_selection(const BnEditor *editor);
void bn_form_clear(BnForm *form);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnForm, bn_form_clear)

/* The heading for a field's or an action's `section`, which may be NULL. */
const char *bn_form_heading(const char *section);

/* Equal for two forms that have the same rows for the same entities. Free with g_free. */
char *bn_form_signature(const BnForm *form, const BnEditor *editor);
