/* Finds NetRadiant-custom's files for a game: its game pack, and a user's settings. */
#pragma once

#include "integrations/editors/editor.h"

typedef struct BnGamePack {
    char *description; /* gamepacks/games/NAME.game */
    char *folder;      /* gamepacks/NAME.game/ */
    char *base_folder; /* within that; it holds the entity definitions */
    char *settings_folder;
    char **definition_types, **model_types; /* in lower case: "xml", "fgd"; "obj", "*" */
} BnGamePack;

/* `pack` starts zeroed, and is to be cleared even after a failure. */
bool bn_game_pack_find(BnGamePack *pack, const BnSetup *setup, GError **error);
void bn_game_pack_clear(BnGamePack *pack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnGamePack, bn_game_pack_clear)

/* The names in `folder` that end with `suffix`, in the order of file names. Free with g_strfreev.
 */
char **bn_names_in(const char *folder, const char *suffix);
