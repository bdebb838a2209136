/* The [guess] section of a game.ini: the clues by which a map is known to be for that game. */
#pragma once

#include "map/io/ini_file.h"

/* The strongest first. */
typedef enum BnClue {
    BN_CLUE_EDITOR_NAME,
    BN_CLUE_PROJECT_FILE,
    BN_CLUE_CLASS,
    BN_CLUE_FOLDER,
    BN_CLUE_TEXTURE,
    BN_CLUE_KEY,
    BN_CLUE_WORLD_KEY,
    BN_CLUE_FILE,
    BN_CLUE_SHARED_CLASS, /* these three are typical of the game, but others have them too */
    BN_CLUE_SHARED_TEXTURE,
    BN_CLUE_SHARED_KEY,
    BN_CLUE_DIALECT,
    BN_N_CLUES,
} BnClue;

/* Not a clue: the dialects that the game's maps usually have. */
enum { BN_USUAL_DIALECTS = BN_N_CLUES };

/* By BnDialect, ending with NULL. */
extern const char *const bn_dialect_names[];

/* Adds a BnRule for each clue in the section, whose meaning is its BnClue. */
bool bn_rules_add_clues(GArray *rules, const BnIni *ini, const BnIniSection *section,
                        GError **error);
