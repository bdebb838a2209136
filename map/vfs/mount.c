#include "map/vfs/mount.h"

#include <string.h>

#include "map/io/values.h"
#include "map/vfs/archive.h"

/* Of one name. Links that lead back into their folder could otherwise double them at each step. */
enum { MOST_SPELLINGS = 16 };

struct BnStore {
    char *path;
    bool is_archive, was_opened;
    BnArchive *archive;
    GHashTable *listings; /* folder, as it is spelled, to the names in it */
};

BnStore *bn_store_new(const char *path, bool is_archive) {
    BnStore *store = g_new0(BnStore, 1);
    store->path = g_canonicalize_filename(path, NULL);
    store->is_archive = is_archive;
    store->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    return store;
}

void bn_store_free(BnStore *store) {
    g_clear_pointer(&store->archive, bn_archive_unref);
    g_hash_table_unref(store->listings);
    g_free(store->path);
    g_free(store);
}

static char **list_anew(BnStore *store, const char *folder) {
    if (store->is_archive && !store->was_opened) store->archive = bn_archive_open(store->path);
    store->was_opened = true;
    if (store->archive) return bn_archive_list(store->archive, folder);
    g_autofree char *path = g_build_filename(store->path, folder, NULL);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_strv_builder_add(names, name);
    return g_strv_builder_end(names);
}

static char *const *names_in(BnStore *store, const char *folder) {
    char **names = g_hash_table_lookup(store->listings, folder);
    if (names) return names;
    names = list_anew(store, folder);
    qsort(names, g_strv_length(names), sizeof *names, bn_compare_texts);
    g_hash_table_insert(store->listings, g_strdup(folder), names);
    return names;
}

static void add_spellings(BnStore *store, const char *folder, const char *step, GPtrArray *out) {
    if (!store->is_archive && g_str_equal(step, "..")) {
        g_ptr_array_add(out, g_build_path("/", folder, step, NULL));
        return;
    }
    for (char *const *name = names_in(store, folder); *name && out->len < MOST_SPELLINGS; name++)
        if (g_ascii_strcasecmp(*name, step) == 0)
            g_ptr_array_insert(out, g_str_equal(*name, step) ? 0 : -1,
                               g_build_path("/", folder, *name, NULL));
}

/* With no empty step, no "." and no ".." but at the start. */
static GPtrArray *steps_of(const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    GPtrArray *steps = g_ptr_array_new_with_free_func(g_free);
    for (char **part = parts; *part; part++) {
        bool can_go_back = steps->len && !g_str_equal(steps->pdata[steps->len - 1], "..");
        if (can_go_back && g_str_equal(*part, ".."))
            g_ptr_array_remove_index(steps, steps->len - 1);
        else if (**part && !g_str_equal(*part, "."))
            g_ptr_array_add(steps, g_strdup(*part));
    }
    return steps;
}

/* An archive made on Windows may well hold both Models/ and models/. */
static GPtrArray *spellings_of(BnStore *store, const char *name) {
    g_autoptr(GPtrArray) steps = steps_of(name);
    GPtrArray *spellings = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(spellings, g_strdup(""));
    for (guint s = 0; s < steps->len && spellings->len; s++) {
        g_autoptr(GPtrArray) folders = spellings;
        spellings = g_ptr_array_new_with_free_func(g_free);
        for (guint f = 0; f < folders->len; f++)
            add_spellings(store, folders->pdata[f], steps->pdata[s], spellings);
    }
    return spellings;
}

static bool find_as_spelled(const BnStore *store, const char *name, BnFound *found) {
    if (store->is_archive) {
        if (!store->archive || !bn_archive_has_file(store->archive, name)) return false;
        *found = (BnFound){g_strdup(store->path), g_strdup(name)};
        return true;
    }
    g_autofree char *joined = g_build_filename(store->path, name, NULL);
    if (!g_file_test(joined, G_FILE_TEST_IS_REGULAR)) return false;
    *found = (BnFound){g_canonicalize_filename(joined, NULL), NULL};
    return true;
}

bool bn_store_find(BnStore *store, const char *name, BnFound *found) {
    if (!store->is_archive && find_as_spelled(store, name, found)) return true;
    g_autoptr(GPtrArray) spellings = spellings_of(store, name);
    for (guint i = 0; i < spellings->len; i++)
        if (find_as_spelled(store, spellings->pdata[i], found)) return true;
    return false;
}

GPtrArray *bn_store_list(BnStore *store, const char *folder) {
    g_autoptr(GPtrArray) spellings = spellings_of(store, folder);
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < spellings->len; i++)
        for (char *const *name = names_in(store, spellings->pdata[i]); *name; name++)
            g_ptr_array_add(names, *name);
    return names;
}
