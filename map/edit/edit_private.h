/* The inside of BnEdit, for the files that make edits and for the history. */
#pragma once

#include "map/edit/edit.h"

struct BnEdit {
    BnMap *source, *map;
    GPtrArray *undo_splices; /* BnSplices that lead back to `source`, applied last to first */
};
