/* Cache entries in an SQLite file that processes share. Nothing here reports an error: what cannot
 * be read is missing, and what cannot be written is dropped. */
#pragma once

#include "navigator/cache/entry.h"

#define BN_DATABASE_NAME "brushnav-cache-1.sqlite"

/* One thread at a time. */
typedef struct BnDatabase BnDatabase;

/* Opens it for reading: no entry is changed and no file is made. With `may_recover`, SQLite may
 * roll back the journal of a writer that was killed. NULL if there is nothing to read. */
BnDatabase *bn_database_open(const char *path, bool may_recover);
void bn_database_close(BnDatabase *database);

/* NULL if it is missing or damaged. Sets `failed` if the file is locked or unreadable. */
BnEntry *bn_database_find(BnDatabase *database, BnHash key, bool *failed);

/* Adds the entries in one transaction, and drops the oldest until the file is within `max_bytes`.
 * Creates the file if need be, and replaces a damaged one. Any thread. */
void bn_database_write(const char *path, const GPtrArray *entries, uint64_t max_bytes);
