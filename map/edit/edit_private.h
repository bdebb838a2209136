/* The inside of BnEdit, for the files that make edits and for the history. */
#pragma once

#include "map/edit/edit.h"
#include "map/edit/splice.h"

struct BnEdit {
    BnMap *source, *map;
    GPtrArray *undo_splices; /* BnSplices that lead back to `source`, applied last to first */
};

/* Applies the splices to the edit's map. On failure the edit stays as it was. */
bool bn_edit_splice(BnEdit *edit, const BnSplices *splices, GError **error);
