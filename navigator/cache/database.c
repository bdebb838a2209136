/* One SQLite table of serialized entries, each with a checksum. When the file is too large, entries
 * are evicted in the order in which they were written. */
#include "navigator/cache/database.h"

#include <glib/gstdio.h>

#include "navigator/cache/entry_bytes.h"
#include "navigator/cache/sqlite.h"
#include "navigator/measuring_version.h"

/* ms to wait for another process's lock. Beyond that, measuring again is quicker. */
enum { READER_TIMEOUT = 50, WRITER_TIMEOUT = 500 };

/* The journal makes a killed process harmless. Only a power cut could damage a file that is not
 * synced, and the checksums catch that. */
static const char begin_writing[] =
    "PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF; PRAGMA page_size = 16384;"
    "PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS entries"
    " (age INTEGER PRIMARY KEY, key BLOB UNIQUE, checksum INTEGER, value BLOB)";

struct BnDatabase {
    const BnSqlite *sqlite;
    sqlite3 *file;
    sqlite3_stmt *statement;
};

static int open_file(BnDatabase *database, const char *path, int flags, int timeout) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) ? !g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                              : !(flags & SQLITE_OPEN_CREATE))
        return SQLITE_CANTOPEN;
    database->sqlite = bn_sqlite();
    if (!database->sqlite) return SQLITE_CANTOPEN;
    int status =
        database->sqlite->open_v2(path, &database->file, flags | SQLITE_OPEN_NOMUTEX, NULL);
    return status ? status : database->sqlite->busy_timeout(database->file, timeout);
}

/* Rolls back what was not committed. */
static void close_file(BnDatabase *database) {
    if (!database->sqlite) return;
    database->sqlite->finalize(database->statement);
    database->sqlite->close_v2(database->file);
}

static int prepare(BnDatabase *database, const char *sql) {
    database->sqlite->finalize(database->statement);
    return database->sqlite->prepare_v2(database->file, sql, -1, &database->statement, NULL);
}

static int execute(BnDatabase *database, const char *sql) {
    return database->sqlite->exec(database->file, sql, NULL, NULL, NULL);
}

/* Each build of brushnav has keys of its own, so they can share the file. The entries of one that
 * is no longer used grow old and are evicted. */
static BnHash versioned(BnHash key) {
    return bn_hash_both((BnHash){BN_MEASURING_VERSION, 0}, key);
}

BnDatabase *bn_database_open(const char *path, bool may_recover) {
    BnDatabase *database = g_new0(BnDatabase, 1);
    int flags = may_recover ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    int status = open_file(database, path, flags, READER_TIMEOUT);
    /* Each entry is read once, so more pages would only take memory. */
    if (!status) status = execute(database, "PRAGMA cache_size = 32");
    if (!status) status = prepare(database, "SELECT checksum, value FROM entries WHERE key = ?");
    if (status) g_clear_pointer(&database, bn_database_close);
    return database;
}

void bn_database_close(BnDatabase *database) {
    close_file(database);
    g_free(database);
}

static BnEntry *entry_in_row(const BnDatabase *database, BnHash key) {
    const BnSqlite *sqlite = database->sqlite;
    uint64_t checksum = (uint64_t)sqlite->column_int64(database->statement, 0);
    const void *bytes = sqlite->column_blob(database->statement, 1);
    size_t size = (size_t)sqlite->column_bytes(database->statement, 1);
    return bytes && bn_checksum(bytes, size) == checksum ? bn_entry_from_bytes(key, bytes, size)
                                                         : NULL;
}

BnEntry *bn_database_find(BnDatabase *database, BnHash key, bool *failed) {
    const BnSqlite *sqlite = database->sqlite;
    BnHash name = versioned(key);
    sqlite->bind_blob64(database->statement, 1, &name, sizeof name, SQLITE_STATIC);
    int status = sqlite->step(database->statement);
    BnEntry *entry = status == SQLITE_ROW ? entry_in_row(database, key) : NULL;
    sqlite->reset(database->statement);
    *failed = status != SQLITE_ROW && status != SQLITE_DONE;
    return entry;
}

static int insert_all(BnDatabase *database, const GPtrArray *entries) {
    const BnSqlite *sqlite = database->sqlite;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    int status = prepare(database, "REPLACE INTO entries (key, checksum, value) VALUES (?, ?, ?)");
    for (guint i = 0; !status && i < entries->len; i++) {
        const BnEntry *entry = entries->pdata[i];
        BnHash name = versioned(entry->key);
        bn_entry_to_bytes(entry, bytes);
        sqlite->bind_blob64(database->statement, 1, &name, sizeof name, SQLITE_STATIC);
        sqlite->bind_int64(database->statement, 2,
                           (sqlite3_int64)bn_checksum(bytes->data, bytes->len));
        sqlite->bind_blob64(database->statement, 3, bytes->data, bytes->len, SQLITE_STATIC);
        sqlite->step(database->statement);
        status = sqlite->reset(database->statement);
    }
    return status;
}

static int drop_oldest(BnDatabase *database, uint64_t max_bytes) {
    const BnSqlite *sqlite = database->sqlite;
    int status = prepare(
        database,
        "DELETE FROM entries WHERE age IN (SELECT age FROM entries ORDER BY age LIMIT 8) AND ? <"
        " (SELECT (page_count - freelist_count) * page_size"
        "  FROM pragma_page_count, pragma_freelist_count, pragma_page_size)");
    if (!status) status = sqlite->bind_int64(database->statement, 1, (sqlite3_int64)max_bytes);
    while (!status) {
        sqlite->step(database->statement);
        status = sqlite->reset(database->statement);
        if (!sqlite->changes(database->file)) break;
    }
    return status;
}

static int try_writing(const char *path, const GPtrArray *entries, uint64_t max_bytes) {
    BnDatabase database = {0};
    int status =
        open_file(&database, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, WRITER_TIMEOUT);
    if (!status) status = execute(&database, begin_writing);
    if (!status) status = insert_all(&database, entries);
    if (!status) status = drop_oldest(&database, max_bytes);
    if (!status) status = execute(&database, "COMMIT");
    close_file(&database);
    return status;
}

void bn_database_write(const char *path, const GPtrArray *entries, uint64_t max_bytes) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0) return;
    int status = try_writing(path, entries, max_bytes);
    bool is_damaged = status == SQLITE_CORRUPT || status == SQLITE_NOTADB ||
                      status == SQLITE_ERROR || status == SQLITE_CONSTRAINT;
    if (is_damaged && g_unlink(path) == 0) try_writing(path, entries, max_bytes);
}
