/* What vbsp takes from a Source game's gameinfo.txt (utils/vbsp/map.cpp, CheckForInstances). */
#pragma once

#include "map/io/text.h"

/* It owns its members, each of which may be NULL. */
typedef struct BnGameInfo {
    char *folder;        /* that holds the file */
    char *instance_path; /* put before an instance's name, to find it in the search paths */
    char *game_data;     /* the name of the game's FGD */
    char **search_paths; /* the game's folders, `folder` first */
} BnGameInfo;

/* Takes what it can from a text that is malformed. */
BnGameInfo bn_game_info_parse(const BnText *text, const char *folder);

/* The file in `game_dir`, which may be NULL, or else the nearest above the map. All is NULL if
 * there is none. */
BnGameInfo bn_game_info_find(const char *map_path, const char *game_dir);

void bn_game_info_clear(BnGameInfo *info);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnGameInfo, bn_game_info_clear)
