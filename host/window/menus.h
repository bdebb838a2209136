/* The parts of the window's menus that change. Each lasts as long as its menu. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/map_file.h"

/* Lists the maps last used, and adds to the desktop's list those that `file` uses. */
void bn_keep_recent_menu(GMenu *menu, BnMapFile *file);

/* Undo and Redo, each with the name of its step. */
void bn_keep_history_menu(GMenu *menu, BnEditor *editor);
