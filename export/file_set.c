/* Puts an export's files in place together. */
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "export/common/writing.h"
#include "export/export.h"

/* Each name is NULL while there is no such file. */
typedef struct Move {
    const BnExportFile *file;
    char *draft, *backup;
    bool is_placed;
} Move;

/* Detour's sets have no room for our name, but are never edited by hand. */
static bool is_an_export(const char *path) {
    char start[256] = "";
    FILE *file = g_fopen(path, "rb");
    if (!file) return false;
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fclose(file);
    return strstr(start, BN_EXPORT_SIGNATURE) || g_str_has_prefix(start, "TESM");
}

static bool check_place(const char *path, bool replaces_any, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) return true;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return bn_export_fail(error, BN_EXPORT_ERROR_FILE,
                              "%s: cannot be written: it is not a regular file", path);
    return replaces_any || is_an_export(path) ||
           bn_export_fail(error, BN_EXPORT_ERROR_FOREIGN,
                          "%s: is in the way, and is no earlier export", path);
}

static bool fail_for(const Move *move, GError **error) {
    return bn_export_fail(error, BN_EXPORT_ERROR_FILE, "%s: cannot be written: %s",
                          move->file->path, g_strerror(errno));
}

/* Makes an empty file beside it. */
static bool claim_name(const Move *move, char **name, GError **error) {
    g_autofree char *pattern = g_strconcat(move->file->path, ".XXXXXX", NULL);
    int handle = g_mkstemp_full(pattern, 0, 0666);
    if (handle < 0) return fail_for(move, error);
    g_close(handle, NULL);
    *name = g_steal_pointer(&pattern);
    return true;
}

static bool write_draft(Move *move, GError **error) {
    const GString *bytes = move->file->bytes;
    return claim_name(move, &move->draft, error) &&
           g_file_set_contents_full(move->draft, bytes->str, (gssize)bytes->len,
                                    G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

static void remove_file(char **name) {
    if (*name) g_remove(*name);
    g_clear_pointer(name, g_free);
}

static bool back_up(Move *move, GError **error) {
    if (!g_file_test(move->file->path, G_FILE_TEST_EXISTS)) return true;
    if (!claim_name(move, &move->backup, error)) return false;
    if (g_rename(move->file->path, move->backup) == 0) return true;
    fail_for(move, error);
    remove_file(&move->backup);
    return false;
}

static bool place(Move *move, GError **error) {
    if (g_rename(move->draft, move->file->path) != 0) return fail_for(move, error);
    g_clear_pointer(&move->draft, g_free);
    move->is_placed = true;
    return true;
}

/* A backup that cannot be put back stays on the disk. */
static void undo(Move *move) {
    if (move->backup)
        g_rename(move->backup, move->file->path);
    else if (move->is_placed)
        g_remove(move->file->path);
    g_clear_pointer(&move->backup, g_free);
}

bool bn_export_write(const BnExport *export, BnReplace replace, GError **error) {
    int count = (int)export->files->len;
    Move *moves = g_new0(Move, count);
    bool done = true;
    for (int i = 0; done && i < count; i++) {
        moves[i].file = &g_array_index(export->files, BnExportFile, i);
        done = check_place(moves[i].file->path,
                           replace == BN_REPLACE_ALL || (replace == BN_REPLACE_FIRST && !i), error);
    }
    for (int i = 0; done && i < count; i++) done = write_draft(&moves[i], error);
    /* The main file comes last and in one step, for a program that watches it. */
    for (int i = count - 1; done && i >= 0; i--)
        done = (!i || back_up(&moves[i], error)) && place(&moves[i], error);
    for (int i = 0; i < count; i++) {
        if (!done) undo(&moves[i]);
        remove_file(&moves[i].draft);
        remove_file(&moves[i].backup);
    }
    g_free(moves);
    return done;
}
