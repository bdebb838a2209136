/* The outline: a searchable list of the map's entities and brushes, which shares the editor's
 * selection. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

#define BN_TYPE_OUTLINE (bn_outline_get_type())
G_DECLARE_FINAL_TYPE(BnOutline, bn_outline, BN, OUTLINE, GtkWidget)

void bn_outline_set_editor(BnOutline *self, BnEditor *editor);

/* Gives the keyboard focus to the search entry. */
void bn_outline_search(BnOutline *self);
void bn_outline_clear_search(BnOutline *self);
