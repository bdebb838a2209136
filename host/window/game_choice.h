/* The game that new maps are for. */
#pragma once

#include <gio/gio.h>

#include "host/model/map_file.h"

/* The action "game", whose state is the game's name. It starts as the user last chose, and then
 * follows each map that is opened. With --game it is disabled. Fills `menu` with the games, for the
 * action "editor.game". */
GAction *bn_game_action_new(BnEditor *editor, BnMapFile *file, GMenu *menu);
