/* Recovery files: copies of unsaved work, kept in the user's state folder in case the editor dies.
 * docs/files.md gives the format. */
#pragma once

#include "map/document.h"

/* One recovery file, with a lock on it. While one editor holds the lock, no other is offered the
 * file. */
typedef struct BnRecovery BnRecovery;

typedef struct BnUnsavedWork {
    BnMap *map;
    char *path;     /* of the map's file, or NULL if it was never saved */
    char *checksum; /* of that file when it was last read or written, or NULL */
} BnUnsavedWork;

void bn_unsaved_work_clear(BnUnsavedWork *work);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnUnsavedWork, bn_unsaved_work_clear)

#define BN_UNTITLED "Untitled.map"

/* A new, locked recovery file. Nothing is created on disk before the first write. */
BnRecovery *bn_recovery_new(void);

/* Locks and returns every BnRecovery that no running editor holds, the newest last. */
GPtrArray *bn_recovery_find_abandoned(void);

/* Releases the lock, and leaves the file on disk. */
void bn_recovery_free(BnRecovery *recovery);

bool bn_recovery_write(BnRecovery *recovery, const BnUnsavedWork *work, GError **error);
bool bn_recovery_read(const BnRecovery *recovery, BnUnsavedWork *work, GError **error);
void bn_recovery_erase(BnRecovery *recovery);

/* When it was last written, in the user's locale. Free with g_free. */
char *bn_recovery_date(const BnRecovery *recovery);
