/* Chooses the class, and for a prop the model, of what the pen places. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

#define BN_TYPE_ENTITY_CHOOSER (bn_entity_chooser_get_type())
G_DECLARE_FINAL_TYPE(BnEntityChooser, bn_entity_chooser, BN, ENTITY_CHOOSER, GtkBox)

void bn_entity_chooser_set_editor(BnEntityChooser *self, BnEditor *editor);
