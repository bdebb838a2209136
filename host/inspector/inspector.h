/* The inspector, which edits the keys of the selected entities: first the fields that addons have
 * defined, and then the rest as text. It is always visible, and needs a parent that scrolls. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

#define BN_TYPE_INSPECTOR (bn_inspector_get_type())
G_DECLARE_FINAL_TYPE(BnInspector, bn_inspector, BN, INSPECTOR, GtkWidget)

void bn_inspector_set_editor(BnInspector *self, BnEditor *editor);
