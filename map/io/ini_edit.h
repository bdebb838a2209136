/* Changes some lines of an INI file, and leaves every other byte as it is. Lines are those of the
 * file as it was read, and count from 1. */
#pragma once

#include "map/io/text.h"

typedef struct BnIniEdit BnIniEdit;

BnIniEdit *bn_ini_edit_read(const char *path, GError **error);
void bn_ini_edit_free(BnIniEdit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnIniEdit, bn_ini_edit_free)

/* The line's key, spacing and comment stay. */
void bn_ini_edit_set(BnIniEdit *edit, int line, const char *value);

/* Adds a line under `line` and whatever has been added there, indented like it. */
void bn_ini_edit_insert(BnIniEdit *edit, int line, const char *text);
void bn_ini_edit_append(BnIniEdit *edit, const char *text);

/* Replaces the file in one step, in the encoding that was read. Makes the folders on the way. */
bool bn_ini_edit_write(const BnIniEdit *edit, const char *path, GError **error);

/* Sets one key in the file, and adds the key as "key=value", its section or the file itself where
 * they are missing. `key` is in lower case. Malformed lines are kept, like all the others. */
bool bn_ini_file_set(const char *path, const char *section, const char *key, const char *value,
                     GError **error);
