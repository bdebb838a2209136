/* An edit as it is held. Private to map/. */
#pragma once

#include "map/edit/edit.h"
#include "map/edit/splice.h"

struct BnEdit {
    BnMap *source, *map;
    GPtrArray *undo_splices; /* BnSplices, to be made from the last to the first */
};

/* Gives the edit its next map, or leaves it as it was. */
bool bn_edit_splice(BnEdit *edit, const BnSplices *splices, GError **error);
