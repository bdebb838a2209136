/* Cache entries in an SQLite file that processes share. Nothing here reports an error: what cannot
 * be read is missing, and what cannot be written is dropped. */
#pragma once

#include "navigator/cache.h"

#define BN_DATABASE_NAME "brushnav-cache-1.sqlite"

/* One thread at a time. */
typedef struct BnDatabase BnDatabase;

/* For reading; it changes no entry and makes no file. NULL if there is nothing to read. */
BnDatabase *bn_database_open(const char *path, bool may_recover);
void bn_database_close(BnDatabase *database);

/* NULL if it is missing or damaged. Sets `failed` if the file is locked or unreadable. */
BnEntry *bn_database_find(BnDatabase *database, BnHash key, bool *failed);

/* Adds the entries in one transaction, and drops the oldest until the file is within its size.
 * Makes the file, and starts a damaged one afresh. Any thread. */
void bn_database_write(const char *path, const GPtrArray *entries, uint64_t max_bytes);
