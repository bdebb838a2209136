/* The list model behind the outline: a row for each entity, and under it one for each brush. */
#pragma once

#include <gio/gio.h>

#include "map/document.h"

#define BN_TYPE_OUTLINE_ROW (bn_outline_row_get_type())
G_DECLARE_FINAL_TYPE(BnOutlineRow, bn_outline_row, BN, OUTLINE_ROW, GObject)

typedef enum BnRowKind { BN_ROW_POINT, BN_ROW_COLLAPSED, BN_ROW_EXPANDED, BN_ROW_BRUSH } BnRowKind;

struct _BnOutlineRow {
    GObject parent;
    BnId id;
    BnRowKind kind;
    char *title, *detail;
};

/* Updates `rows`, leaving the unchanged rows at either end in place. With a blank `search`, brushes
 * are listed under the entities whose ids are in the set `expanded`. Otherwise the search ignores
 * letter case. An entity is listed if its keys and values contain every word. A brush is listed if
 * its textures contain at least one word, and they or its entity contain each of the others. */
void bn_outline_rows_update(GListStore *rows, const BnMap *map, const char *search,
                            GHashTable *expanded);
