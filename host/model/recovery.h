/* Unsaved work, kept in the user's state folder in case the editor dies (docs/files.md). */
#pragma once

#include "map/document.h"

/* One recovery file. While one editor holds it, no other is offered it. */
typedef struct BnRecovery BnRecovery;

typedef struct BnUnsavedWork {
    BnMap *map;
    char *path;     /* of the map's file, or NULL if it was never saved */
    char *checksum; /* of what that file held, or NULL */
} BnUnsavedWork;

void bn_unsaved_work_clear(BnUnsavedWork *work);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnUnsavedWork, bn_unsaved_work_clear)

#define BN_UNTITLED "Untitled.map"

/* No file is made before the first write. */
BnRecovery *bn_recovery_new(void);

/* Those that no running editor holds, as BnRecovery, the newest last. */
GPtrArray *bn_recovery_find_abandoned(void);

/* Leaves the file where it is. */
void bn_recovery_free(BnRecovery *recovery);

bool bn_recovery_write(BnRecovery *recovery, const BnUnsavedWork *work, GError **error);
bool bn_recovery_read(const BnRecovery *recovery, BnUnsavedWork *work, GError **error);
void bn_recovery_erase(BnRecovery *recovery);

/* When it was last written, as the user's locale puts it. Free with g_free. */
char *bn_recovery_date(const BnRecovery *recovery);
