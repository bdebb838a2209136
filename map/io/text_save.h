/* Saves a user's text file atomically: whatever happens, it is either the old one or the new one.
 */
#pragma once

#include "map/io/text.h"

#define BN_BACKUP_SUFFIX ".bak"

/* The text in the encoding that it was read in. May borrow from `text`. */
GBytes *bn_text_file_bytes(const BnText *text);

/* Follows symbolic links and keeps the file's permissions. Fails with a G_FILE_ERROR that reads
 * "path: cannot be saved: cause". */
bool bn_text_save(const BnText *text, const char *path, GError **error);

/* The same, but first copies what the file held to a backup beside it. */
bool bn_text_save_with_backup(const BnText *text, const char *path, GError **error);
