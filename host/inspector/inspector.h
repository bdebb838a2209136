/* The keys of what is selected: the fields that addons have given it, and then the rest as text.
 * It belongs in a sidebar that scrolls, and is always visible. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

#define BN_TYPE_INSPECTOR (bn_inspector_get_type())
G_DECLARE_FINAL_TYPE(BnInspector, bn_inspector, BN, INSPECTOR, GtkWidget)

void bn_inspector_set_editor(BnInspector *self, BnEditor *editor);
