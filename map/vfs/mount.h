/* One folder or archive of a game's files, searched in any letter case. Private to map/. */
#pragma once

#include "map/vfs/vfs.h"

/* For one thread at a time. It remembers each folder that it has listed. */
typedef struct BnStore BnStore;

BnStore *bn_store_new(const char *path, bool is_archive);
void bn_store_free(BnStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnStore, bn_store_free)

/* Names have forward slashes. Only a folder can be left by "..". */
bool bn_store_find(BnStore *store, const char *name, BnFound *found);

/* The names in a folder, as they are spelled. They live as long as the store. */
GPtrArray *bn_store_list(BnStore *store, const char *folder);
