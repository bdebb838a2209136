/* The lines of the outline: each entity, and under it its brushes. */
#pragma once

#include <gio/gio.h>

#include "map/document.h"

#define BN_TYPE_OUTLINE_ROW (bn_outline_row_get_type())
G_DECLARE_FINAL_TYPE(BnOutlineRow, bn_outline_row, BN, OUTLINE_ROW, GObject)

typedef enum BnRowKind { BN_ROW_POINT, BN_ROW_CLOSED, BN_ROW_OPEN, BN_ROW_BRUSH } BnRowKind;

struct _BnOutlineRow {
    GObject parent;
    BnId id;
    BnRowKind kind;
    char *title, *detail;
};

/* Brings `rows` up to date, and leaves in place those at either end that are the same.
 *
 * With a blank `search`, brushes are listed under the entities whose ids are in the set `opened`.
 * Otherwise an entity is listed if its keys and values hold every word, in any letter case, and a
 * brush if they do together with its textures and one at least is in those. */
void bn_outline_rows_update(GListStore *rows, const BnMap *map, const char *search,
                            GHashTable *opened);
