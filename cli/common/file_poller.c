/* Detects a change by comparing a file's size, times and inode. A file that was modified in the
 * last few seconds is also compared by checksum. */
#include "cli/common/file_poller.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/hash.h"

/* In seconds. File times may be this coarse, so a file modified this recently can change again and
 * keep its time. */
enum { TIME_RESOLUTION = 3 };

typedef struct FileState {
    gint64 status[4];
    bool is_recent;
    uint64_t checksum; /* a checksum, only if it is recent */
} FileState;

struct BnFilePoller {
    GHashTable *by_path;
};

static uint64_t checksum_of(const char *path) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    bool is_read =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &bytes, &size, NULL);
    return is_read ? bn_checksum(bytes, size) : 0;
}

static FileState state_of(const char *path) {
    GStatBuf status;
    if (g_stat(path, &status) != 0) return (FileState){0};
    gint64 age = g_get_real_time() / G_USEC_PER_SEC - MAX(status.st_mtime, status.st_ctime);
    bool is_recent = ABS(age) <= TIME_RESOLUTION;
    return (FileState){{status.st_size, status.st_mtime, status.st_ctime, (gint64)status.st_ino},
                       is_recent,
                       is_recent ? checksum_of(path) : 0};
}

static bool poll_file(FileState *state, const char *path) {
    FileState before = *state;
    *state = state_of(path);
    if (memcmp(before.status, state->status, sizeof before.status) != 0) return true;
    return before.is_recent &&
           before.checksum != (state->is_recent ? state->checksum : checksum_of(path));
}

BnFilePoller *bn_file_poller_new(void) {
    BnFilePoller *poller = g_new(BnFilePoller, 1);
    poller->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return poller;
}

void bn_file_poller_free(BnFilePoller *poller) {
    g_hash_table_unref(poller->by_path);
    g_free(poller);
}

void bn_file_poller_add(BnFilePoller *poller, const char *path) {
    if (g_hash_table_contains(poller->by_path, path)) return;
    FileState state = state_of(path);
    g_hash_table_insert(poller->by_path, g_strdup(path), g_memdup2(&state, sizeof state));
}

void bn_file_poller_take_paths(BnFilePoller *poller, char **paths) {
    for (char **path = paths; *path; path++) bn_file_poller_add(poller, *path);
    g_strfreev(paths);
}

bool bn_file_poller_poll(BnFilePoller *poller) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, poller->by_path);
    bool changed = false;
    for (void *path, *state; g_hash_table_iter_next(&iterator, &path, &state);)
        changed |= poll_file(state, path);
    return changed;
}
