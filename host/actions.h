/* The window's "edit" actions, such as edit.undo and edit.delete, and their keys. edit.focus gives
 * the keyboard back to the viewport. */
#pragma once

#include "host/viewport.h"

void bn_actions_attach(GtkWindow *window, BnViewport *viewport, BnEditor *editor);
