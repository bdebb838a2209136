/* The inspector's row for one key, as text to edit, rename or remove. It updates itself when the
 * map changes. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/inspected_entities.h"

#define BN_TYPE_KEY_ROW (bn_key_row_get_type())
G_DECLARE_FINAL_TYPE(BnKeyRow, bn_key_row, BN, KEY_ROW, GtkBox)

/* `name_width` is in characters. */
GtkWidget *bn_key_row_new(BnInspectedEntities *inspected, const char *name, int name_width);

/* The empty row in which a new key is typed. */
GtkWidget *bn_key_row_new_blank(BnInspectedEntities *inspected, int name_width);
