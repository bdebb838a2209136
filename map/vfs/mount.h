/* One folder or archive of a game's files, searched in any letter case. Private to map/. */
#pragma once

#include "map/vfs/vfs.h"

/* For one thread at a time. It remembers each folder that it has listed. */
typedef struct BnMount BnMount;

BnMount *bn_mount_new(const char *path, bool is_archive);
void bn_mount_free(BnMount *mount);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnMount, bn_mount_free)

/* Names have forward slashes. Only a folder can be left by "..". */
bool bn_mount_find(BnMount *mount, const char *name, BnVfsFile *found);

/* The names in a folder, as they are spelled. They live as long as the store. */
GPtrArray *bn_mount_list(BnMount *mount, const char *folder);
