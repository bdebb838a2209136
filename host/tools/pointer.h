/* Handles hovering and the first mouse button in the viewport. A press goes to the active addon
 * tool first, and otherwise selects, places or starts a drag. */
#pragma once

#include "host/edit/cursor.h"
#include "host/viewport/viewport.h"

/* Lasts as long as the viewport. `hint` is a label overlaid on the viewport, which is kept beside
 * the pointer. */
void bn_pointer_attach(BnViewport *viewport, BnEditor *editor, GtkLabel *hint);

/* False if the pointer is not over the viewport. */
bool bn_pointer_cursor(BnViewport *viewport, BnCursor *cursor);

/* Opens the context menu at the pointer, or else in the middle of the view. */
void bn_pointer_open_menu(BnViewport *viewport);

/* Where it was last opened. */
BnCursor bn_pointer_menu_cursor(BnViewport *viewport);
