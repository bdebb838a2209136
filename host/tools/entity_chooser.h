/* The toolbar's lists for choosing the class of the entity to place and, for a prop, its model. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

#define BN_TYPE_ENTITY_CHOOSER (bn_entity_chooser_get_type())
G_DECLARE_FINAL_TYPE(BnEntityChooser, bn_entity_chooser, BN, ENTITY_CHOOSER, GtkBox)

void bn_entity_chooser_set_editor(BnEntityChooser *self, BnEditor *editor);
