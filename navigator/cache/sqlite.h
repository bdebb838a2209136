/* SQLite, loaded when it is first needed, so that a run with no disk cache pays nothing for it. */
#pragma once

#include <sqlite3.h>

typedef struct BnSqlite {
    int (*open_v2)(const char *, sqlite3 **, int, const char *);
    int (*close_v2)(sqlite3 *);
    int (*busy_timeout)(sqlite3 *, int);
    int (*exec)(sqlite3 *, const char *, int (*)(void *, int, char **, char **), void *, char **);
    int (*prepare_v2)(sqlite3 *, const char *, int, sqlite3_stmt **, const char **);
    int (*bind_blob64)(sqlite3_stmt *, int, const void *, sqlite3_uint64, void (*)(void *));
    int (*bind_int64)(sqlite3_stmt *, int, sqlite3_int64);
    int (*step)(sqlite3_stmt *);
    const void *(*column_blob)(sqlite3_stmt *, int);
    int (*column_bytes)(sqlite3_stmt *, int);
    sqlite3_int64 (*column_int64)(sqlite3_stmt *, int);
    int (*changes)(sqlite3 *);
    int (*reset)(sqlite3_stmt *);
    int (*finalize)(sqlite3_stmt *);
} BnSqlite;

/* Any thread. NULL if it is not installed. */
const BnSqlite *bn_sqlite(void);
