#include "navigator/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { NEW_FILE_MODE = 0666 };

struct BnSpool {
    char *path, *temporary;
    FILE *file;
    XXH3_state_t *checksum;
    uint64_t size;
    int failure; /* the first errno */
};

static void check(BnSpool *spool, bool done) {
    if (!done && !spool->failure) spool->failure = errno ? errno : EIO;
}

static bool end(BnSpool *spool, GError **error) {
    int failure = spool->failure;
    if (failure) {
        g_autofree char *name = g_filename_display_name(spool->path);
        g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(failure),
                    "%s: cannot be written: %s", name, g_strerror(failure));
    }
    XXH3_freeState(spool->checksum);
    g_free(spool->path);
    g_free(spool->temporary);
    g_free(spool);
    return !failure;
}

/* GLib makes a file with a name of its own only as a descriptor. */
static FILE *open_temporary(BnSpool *spool) {
    int descriptor = g_mkstemp_full(spool->temporary, O_WRONLY, NEW_FILE_MODE);
    check(spool, descriptor >= 0);
    if (descriptor < 0) return NULL;
    g_close(descriptor, NULL);
    FILE *file = g_fopen(spool->temporary, "r+b");
    check(spool, file != NULL);
    if (!file) g_remove(spool->temporary);
    return file;
}

BnSpool *bn_spool_new(const char *path, size_t header_size, GError **error) {
    BnSpool *spool = g_new(BnSpool, 1);
    *spool = (BnSpool){.path = g_strdup(path),
                       .temporary = g_strconcat(path, ".XXXXXX", NULL),
                       .checksum = XXH3_createState()};
    check(spool, spool->checksum != NULL);
    if (spool->checksum) spool->file = open_temporary(spool);
    if (!spool->file) {
        end(spool, error);
        return NULL;
    }
    XXH3_64bits_reset(spool->checksum);
    setvbuf(spool->file, NULL, _IONBF, 0);
    check(spool, fseek(spool->file, (long)header_size, SEEK_SET) == 0);
    return spool;
}

static void put(BnSpool *spool, const GString *bytes) {
    if (!spool->failure) check(spool, fwrite(bytes->str, 1, bytes->len, spool->file) == bytes->len);
}

void bn_spool_drain(BnSpool *spool, GString *bytes) {
    XXH3_64bits_update(spool->checksum, bytes->str, bytes->len);
    spool->size += bytes->len;
    put(spool, bytes);
    g_string_truncate(bytes, 0);
}

uint64_t bn_spool_size(const BnSpool *spool) {
    return spool->size;
}

uint64_t bn_spool_checksum(const BnSpool *spool) {
    return XXH3_64bits_digest(spool->checksum);
}

/* It does not wait for the disk: the checksum shows what a power cut has spoilt, and the file can
 * be built again in less time. */
bool bn_spool_finish(BnSpool *spool, const GString *header, GError **error) {
    check(spool, fseek(spool->file, 0, SEEK_SET) == 0);
    put(spool, header);
    check(spool, fclose(spool->file) == 0);
    if (!spool->failure) check(spool, g_rename(spool->temporary, spool->path) == 0);
    if (spool->failure) g_remove(spool->temporary);
    return end(spool, error);
}
