/* The menus of the editing commands. The caller frees each model. */
#pragma once

#include "host/viewport/viewport.h"

/* What the selected brushes can be made into. It follows the editor's game. */
GMenuModel *bn_make_menu_new(BnEditor *editor);

/* All commands, for the main menu. */
GMenuModel *bn_edit_menu_new(BnEditor *editor);

/* Opens the same as a context menu at a pixel of the viewport, where Paste then pastes. */
void bn_edit_menu_pop_up(BnViewport *viewport, BnVec2 pixel);
