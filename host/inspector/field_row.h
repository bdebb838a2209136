/* The inspector's row for one of an addon's fields: a number, or a choice. It updates itself when
 * the map changes. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/inspected_entities.h"

#define BN_TYPE_FIELD_ROW (bn_field_row_get_type())
G_DECLARE_FINAL_TYPE(BnFieldRow, bn_field_row, BN, FIELD_ROW, GtkBox)

GtkWidget *bn_field_row_new(BnInspectedEntities *inspected, const BnKeyField *field);
