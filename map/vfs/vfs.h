/* The virtual file system: a game's files by name, loose or in archives. Thread-safe and read-only.
 * The map's folder is searched first, then the game's, then each base folder. In each, loose files
 * win, and then archives and *.pk3dir folders from the last name to the first. Names match in any
 * letter case and with either slash. A damaged archive counts as empty. */
#pragma once

#include "map/io/error.h"

typedef struct BnVfs BnVfs;

/* Lazy: it looks for archives at its first use, and sees none that are added later. Make a new one
 * to see changes; that is cheap, as an archive's directory is read again only if it changed.
 * `game_dir` is guessed if NULL. `bases` may be NULL; it names folders such as "id1" that are
 * looked for in the game's folder and beside it. */
BnVfs *bn_vfs_new(const char *map_path, const char *game_dir, char *const *bases);
void bn_vfs_free(BnVfs *vfs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnVfs, bn_vfs_free)

/* Where a file was found. */
typedef struct BnVfsFile {
    char *path;   /* absolute; of the file or its archive */
    char *member; /* its name in the archive, or NULL */
} BnVfsFile;

void bn_vfs_file_clear(BnVfsFile *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnVfsFile, bn_vfs_file_clear)

/* Only regular files are found, as reading a pipe could block. Clear `found` whatever the result.
 */
bool bn_vfs_find(BnVfs *vfs, const char *name, BnVfsFile *found);

/* Resolves `name` relative to `other`, in the same folder or archive. */
bool bn_vfs_find_beside(const BnVfsFile *other, const char *name, BnVfsFile *found);

/* The path of the loose file of this name in `folder`, or NULL. Free with g_free. */
char *bn_vfs_find_loose(const char *folder, const char *name);

/* For messages, as in "/q3/baseq3/pak0.pk3/scripts/common.shader". Free with g_free. */
char *bn_vfs_file_name(const BnVfsFile *found);

/* At most 256 MB, followed by a NUL that is not counted. An error holds only the cause. */
GBytes *bn_vfs_file_read(const BnVfsFile *found, GError **error);

/* Finds and reads. NULL if the file is missing or cannot be read. */
GBytes *bn_vfs_read(BnVfs *vfs, const char *name);

/* The names, as in "scripts/base.shader", of the files directly in `folder` that end with `suffix`:
 * in lower case, sorted and without repeats. Free with g_strfreev. */
char **bn_vfs_list(BnVfs *vfs, const char *folder, const char *suffix);

/* The folders that are searched, in order. Lives as long as `vfs`. */
char *const *bn_vfs_folders(BnVfs *vfs);
