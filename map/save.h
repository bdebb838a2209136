/* Writes a file so that, whatever happens, it is either the old one or the new one. */
#pragma once

#include "map/document.h"

#define BN_BACKUP_SUFFIX ".bak"

/* What a file of this map holds, in the encoding that it was read in. */
GBytes *bn_map_file_bytes(const BnMap *map);

/* Follows symbolic links, keeps the file's permissions, and first copies what it held to a backup
 * beside it. Fails with a G_FILE_ERROR that reads "path: cannot be saved: cause". */
bool bn_map_save(const BnMap *map, const char *path, GError **error);

/* The same for another of the user's text files, but with no backup. */
bool bn_text_save(const BnText *text, const char *path, GError **error);

/* Why no output may have this name, as in "it could replace a map", or NULL. */
const char *bn_output_hazard(const char *path);
