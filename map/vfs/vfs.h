/* A game's files by name, loose or in archives. Any thread may use them.
 *
 * The map's folder comes first, then the game's, then each base folder. In each, loose files win,
 * and then archives and *.pk3dir folders from the last name to the first. Names match in any letter
 * case and with either slash. A damaged archive counts as empty. Nothing is ever written. */
#pragma once

#include "map/io/error.h"

typedef struct BnFiles BnFiles;

/* Touches no file until it is first used, and then keeps to the archives that were there. Make new
 * ones to see changes: that is cheap, as an archive's directory is read again only if it changed.
 * `game_dir` is guessed if NULL. `bases` may be NULL; it names folders such as "id1" that are
 * looked for in the game's folder and beside it. */
BnFiles *bn_files_new(const char *map_path, const char *game_dir, char *const *bases);
void bn_files_free(BnFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnFiles, bn_files_free)

/* Where a file was found. */
typedef struct BnFound {
    char *path;   /* absolute; of the file or its archive */
    char *member; /* its name in the archive, or NULL */
} BnFound;

void bn_found_clear(BnFound *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnFound, bn_found_clear)

/* Only regular files are found, so none blocks its reader. Clear `found` either way. */
bool bn_files_find(BnFiles *files, const char *name, BnFound *found);

/* Finds the file that another calls `name`, in the same folder or archive. */
bool bn_found_beside(const BnFound *other, const char *name, BnFound *found);

/* For messages, as in "/q3/baseq3/pak0.pk3/scripts/common.shader". Free with g_free. */
char *bn_found_name(const BnFound *found);

/* At most 256 MB, followed by a NUL that is not counted. An error holds only the cause. */
GBytes *bn_found_read(const BnFound *found, GError **error);

/* Both steps in one. NULL if the file is missing or cannot be read. */
GBytes *bn_files_read(BnFiles *files, const char *name);

/* The names, as in "scripts/base.shader", of what ends with `suffix` right in `folder`: in lower
 * case, sorted and each once. Free with g_strfreev. */
char **bn_files_list(BnFiles *files, const char *folder, const char *suffix);

/* The folders that are searched, best first. Lives as long as `files`. */
char *const *bn_files_folders(BnFiles *files);
