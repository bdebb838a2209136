/* Detects a change by comparing a file's size, times and inode. A file that was modified in the
 * last few seconds is also compared by checksum. */
#include "cli/common/file_poller.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/hash.h"

/* In seconds. File times may be this coarse, so a file modified this recently can change again and
 * keep its time. */
enum { COARSEST_CLOCK = 3 };

typedef struct Stamp {
    gint64 status[4];
    bool is_young;
    uint64_t content; /* a checksum, only if it is recent */
} Stamp;

struct BnStamps {
    GHashTable *by_path;
};

static uint64_t content_of(const char *path) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    bool is_read =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &bytes, &size, NULL);
    return is_read ? bn_checksum(bytes, size) : 0;
}

static Stamp stamp_of(const char *path) {
    GStatBuf status;
    if (g_stat(path, &status) != 0) return (Stamp){0};
    gint64 age = g_get_real_time() / G_USEC_PER_SEC - MAX(status.st_mtime, status.st_ctime);
    bool is_young = ABS(age) <= COARSEST_CLOCK;
    return (Stamp){{status.st_size, status.st_mtime, status.st_ctime, (gint64)status.st_ino},
                   is_young,
                   is_young ? content_of(path) : 0};
}

static bool renew(Stamp *stamp, const char *path) {
    Stamp before = *stamp;
    *stamp = stamp_of(path);
    if (memcmp(before.status, stamp->status, sizeof before.status) != 0) return true;
    return before.is_young &&
           before.content != (stamp->is_young ? stamp->content : content_of(path));
}

BnStamps *bn_stamps_new(void) {
    BnStamps *stamps = g_new(BnStamps, 1);
    stamps->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return stamps;
}

void bn_stamps_free(BnStamps *stamps) {
    g_hash_table_unref(stamps->by_path);
    g_free(stamps);
}

void bn_stamps_add(BnStamps *stamps, const char *path) {
    if (g_hash_table_contains(stamps->by_path, path)) return;
    Stamp stamp = stamp_of(path);
    g_hash_table_insert(stamps->by_path, g_strdup(path), g_memdup2(&stamp, sizeof stamp));
}

void bn_stamps_take(BnStamps *stamps, char **paths) {
    for (char **path = paths; *path; path++) bn_stamps_add(stamps, *path);
    g_strfreev(paths);
}

bool bn_stamps_renew(BnStamps *stamps) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, stamps->by_path);
    bool changed = false;
    for (void *path, *stamp; g_hash_table_iter_next(&each, &path, &stamp);)
        changed |= renew(stamp, path);
    return changed;
}
