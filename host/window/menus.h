/* The window's dynamic menus. Each is kept up to date for as long as its GMenu lives. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/map_file.h"

/* Keeps `menu` filled with the most recent maps, and adds each map that `file` opens or saves to
 * the desktop's list of recent files. */
void bn_recent_menu_attach(GMenu *menu, BnMapFile *file);

/* Keeps `menu` filled with Undo and Redo, each with the name of its step. */
void bn_history_menu_attach(GMenu *menu, BnEditor *editor);

/* An item that reads just as `text` does, with no mnemonic. */
GMenuItem *bn_menu_item_new(const char *text);

/* The text of such an item. Free with g_free. */
char *bn_menu_item_text(GMenuModel *menu, int index);
