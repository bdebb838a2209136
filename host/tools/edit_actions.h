/* The window's "edit" actions, such as edit.undo and edit.delete, and their keyboard shortcuts. */
#pragma once

#include "host/viewport/viewport.h"

void bn_edit_actions_attach(GtkWindow *window, BnViewport *viewport, BnEditor *editor);
