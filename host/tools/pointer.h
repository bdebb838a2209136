/* Handles hovering and the first mouse button in the viewport. A press goes to the active addon
 * tool first, and otherwise selects, places or starts a drag. */
#pragma once

#include "host/viewport/viewport.h"

/* Lasts as long as the viewport. `hint` is a label overlaid on the viewport, which is kept beside
 * the pointer. */
void bn_pointer_attach(BnViewport *viewport, BnEditor *editor, GtkLabel *hint);
