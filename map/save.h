/* Saves a map to its file. */
#pragma once

#include "map/document.h"
#include "map/io/text_save.h"

/* What a file of this map holds, in the encoding that it was read in. */
GBytes *bn_map_file_bytes(const BnMap *map);

/* Atomically and with a backup, as bn_text_save_with_backup does. */
bool bn_map_save(const BnMap *map, const char *path, GError **error);
