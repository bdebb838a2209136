/* The list model behind the outline: layers, the classes in each, their entities, and the brushes
 * of those. A map without layers starts at its classes, and a class of one entity at that. */
#pragma once

#include <gio/gio.h>

#include "map/document.h"

#define BN_TYPE_OUTLINE_ROW (bn_outline_row_get_type())
G_DECLARE_FINAL_TYPE(BnOutlineRow, bn_outline_row, BN, OUTLINE_ROW, GObject)

typedef enum BnRowKind { BN_ROW_LAYER, BN_ROW_CLASS, BN_ROW_ENTITY, BN_ROW_BRUSH } BnRowKind;

struct _BnOutlineRow {
    GObject parent;
    BnRowKind kind;
    int depth;
    GArray *ids; /* BnId: what it selects */
    char *key;   /* by which it is opened and closed; NULL if nothing lies under it */
    bool is_open;
    char *title, *detail;
};

/* A set of the keys of the rows that are not as they start: layers start open and the rest closed.
 * A search opens all that lies above what it finds. */
GHashTable *bn_outline_toggled_new(void);

/* Opens the rows above each of these entities and brushes. `ids` is a set. */
void bn_outline_reveal(GHashTable *toggled, const BnMap *map, const GArray *ids);

/* Updates `rows`, leaving the unchanged rows at either end in place. `found` is from bn_map_search,
 * or NULL to list everything. */
void bn_outline_rows_update(GListStore *rows, const BnMap *map, const GArray *found,
                            GHashTable *toggled);
