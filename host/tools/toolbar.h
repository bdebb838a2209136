/* The toolbar above the viewport: the draw mode, the grid, and buttons that edit the selection. The
 * buttons of addons' tools belong to the window instead. */
#pragma once

#include "host/viewport/viewport.h"

#define BN_TYPE_TOOLBAR (bn_toolbar_get_type())
G_DECLARE_FINAL_TYPE(BnToolbar, bn_toolbar, BN, TOOLBAR, GtkWidget)

void bn_toolbar_set_editor(BnToolbar *self, BnEditor *editor);
