/* One folder or archive of the virtual file system, searched in any letter case. */
#pragma once

#include "map/vfs/vfs.h"

/* For one thread at a time. It caches the listing of each folder. */
typedef struct BnMount BnMount;

BnMount *bn_mount_new(const char *path, bool is_archive);
void bn_mount_free(BnMount *mount);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnMount, bn_mount_free)

/* Names have forward slashes. ".." can lead out of a folder, but not out of an archive. */
bool bn_mount_find(BnMount *mount, const char *name, BnVfsFile *found);

/* The names in a folder, in their own letter case. They live as long as the mount. */
GPtrArray *bn_mount_list(BnMount *mount, const char *folder);
