/* Writes a map so that, whatever happens, the file is either the old one or the new one. */
#pragma once

#include "map/document.h"

#define BN_BACKUP_SUFFIX ".bak"

/* What a file of this map holds, in the encoding that it was read in. */
GBytes *bn_map_file_bytes(const BnMap *map);

/* The file that a save to `path` replaces. NULL if links loop. Free with g_free. */
char *bn_follow_links(const char *path);

/* Follows symbolic links, keeps the file's permissions, and first copies what it held to a backup
 * beside it. Fails with a G_FILE_ERROR that reads "path: cannot be saved: cause". */
bool bn_map_save(const BnMap *map, const char *path, GError **error);
