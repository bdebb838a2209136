/* The disk cache: the part of a cache that outlives the process. New entries are queued, and a
 * thread of its own writes them together once measuring has paused. Any thread. */
#pragma once

#include "navigator/cache/cache.h"
#include "navigator/cache/entry.h"

typedef struct BnDisk BnDisk;

/* Touches no file yet. */
BnDisk *bn_disk_new(const BnDiskOptions *options);
BnDisk *bn_disk_ref(BnDisk *disk);
void bn_disk_unref(BnDisk *disk); /* the last one writes the queued entries */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnDisk, bn_disk_unref)

bool bn_disk_has_options(const BnDisk *disk, const BnDiskOptions *options);

/* A new reference, or NULL. */
BnEntry *bn_disk_find(BnDisk *disk, BnHash key);

/* Takes a reference of its own. */
void bn_disk_put(BnDisk *disk, BnEntry *entry);

/* Writes the queued entries, on this thread. */
void bn_disk_flush(BnDisk *disk);
