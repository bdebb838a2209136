/* One key in the inspector, as text to edit, rename or remove. It follows the map. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/inspected_entities.h"

#define BN_TYPE_KEY_ROW (bn_key_row_get_type())
G_DECLARE_FINAL_TYPE(BnKeyRow, bn_key_row, BN, KEY_ROW, GtkBox)

GtkWidget *bn_key_row_new(BnSubject *subject, const char *name);

/* The row in which to type another key. */
GtkWidget *bn_key_row_new_blank(BnSubject *subject);
