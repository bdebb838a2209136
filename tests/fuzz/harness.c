/* The temporary files and the checks that the fuzzing harnesses share. */
#include "tests/fuzz/harness.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static char *folder;

static void remove_folder(void) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

char *fuzz_write_file(const char *name, const void *data, size_t size) {
    if (!folder) {
        folder = g_dir_make_tmp("brushnav-fuzz-XXXXXX", NULL);
        if (!folder || atexit(remove_folder) != 0) g_error("no temporary folder");
    }
    char *path = g_build_filename(folder, name, NULL);
    g_remove(path);
    if (!g_file_set_contents_full(path, size ? data : "", (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                  0600, NULL))
        g_error("cannot write %s", path);
    return path;
}

void fuzz_check_outcome(const void *result, const GError *error) {
    g_assert(!result != !error);
    g_assert(!error || g_utf8_validate(error->message, -1, NULL));
}
