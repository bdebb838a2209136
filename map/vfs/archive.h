/* One archive of a game's files: a .pak, a zip file such as a .pk3, or a .vpk. Any thread. */
#pragma once

#include "map/io/error.h"

typedef struct BnArchive BnArchive;

/* The archive's directory is cached for the whole process, until the file changes. NULL if it is
 * damaged. */
BnArchive *bn_archive_open(const char *path);
void bn_archive_unref(BnArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnArchive, bn_archive_unref)

/* Names are spelled as in the archive, and its top folder is "". Free with g_strfreev. */
char **bn_archive_list(BnArchive *archive, const char *folder);
bool bn_archive_has_file(BnArchive *archive, const char *name);
GBytes *bn_archive_read(BnArchive *archive, const char *name, GError **error);
