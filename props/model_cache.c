/* A hash table of reference-counted entries under one lock. A changed file gives a new cache that
 * shares the other entries, so a running build keeps the models that it has. */
#include "props/model_cache.h"

#include "props/import.h"

/* One file's result. A failure is cached too: a thousand props may name one damaged file. */
typedef struct Entry {
    BnModel model;
    BnImport import;
    BnVfsFile file;
} Entry;

struct BnModelCache {
    GMutex lock;
    GHashTable *by_name; /* from bn_vfs_file_name to a reference-counted Entry */
    GHashTable *absent;  /* a set of the paths at which a model was not found */
};

static void clear_entry(void *data) {
    Entry *entry = data;
    bn_import_clear(&entry->import);
    bn_vfs_file_clear(&entry->file);
}

static void release_entry(void *entry) {
    g_atomic_rc_box_release_full(entry, clear_entry);
}

BnModelCache *bn_model_cache_new(void) {
    BnModelCache *models = g_atomic_rc_box_new0(BnModelCache);
    g_mutex_init(&models->lock);
    models->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_entry);
    models->absent = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return models;
}

BnModelCache *bn_model_cache_ref(BnModelCache *models) {
    return g_atomic_rc_box_acquire(models);
}

static void clear_models(void *data) {
    BnModelCache *models = data;
    g_hash_table_unref(models->by_name);
    g_hash_table_unref(models->absent);
    g_mutex_clear(&models->lock);
}

void bn_model_cache_unref(BnModelCache *models) {
    g_atomic_rc_box_release_full(models, clear_models);
}

static Entry *read_model(const BnVfsFile *file) {
    Entry *entry = g_atomic_rc_box_new0(Entry);
    entry->file = (BnVfsFile){g_strdup(file->path), g_strdup(file->member)};
    entry->import = bn_import(file);
    const GArray *points = entry->import.points, *triangles = entry->import.triangles;
    BnModel *model = &entry->model;
    *model = (BnModel){.bounds = BN_BOX_EMPTY,
                       .points = (const void *)points->data,
                       .n_points = points->len,
                       .triangles = (const void *)triangles->data,
                       .n_triangles = triangles->len,
                       .format = entry->import.format,
                       .materials = (const void *)entry->import.materials->data,
                       .n_materials = entry->import.materials->len,
                       .material_of = (const void *)entry->import.material_of->data};
    for (size_t i = 0; i < model->n_points; i++)
        model->bounds = bn_box_with(model->bounds, model->points[i]);
    return entry;
}

static const Entry *read_once(BnModelCache *models, const BnVfsFile *file) {
    g_autofree char *key = bn_vfs_file_name(file);
    g_mutex_lock(&models->lock);
    Entry *entry = g_hash_table_lookup(models->by_name, key);
    if (!entry) {
        entry = read_model(file);
        g_hash_table_insert(models->by_name, g_steal_pointer(&key), entry);
    }
    g_mutex_unlock(&models->lock);
    return entry;
}

static void note_absent(BnModelCache *models, char *const *folders, const char *name) {
    g_autofree char *relative = g_strdelimit(g_strstrip(g_strdup(name)), "\\", '/');
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&models->lock);
    for (; *folders; folders++)
        g_hash_table_add(models->absent, g_canonicalize_filename(relative, *folders));
}

const BnModel *bn_model_cache_get(BnModelCache *models, BnVfs *files, const char *name,
                                  GError **error) {
    g_auto(BnVfsFile) file = {0};
    if (!bn_vfs_find(files, name, &file)) {
        note_absent(models, bn_vfs_folders(files), name);
        g_autofree char *folders = g_strjoinv(" or ", (char **)bn_vfs_folders(files));
        bn_input_fail(error, BN_INPUT_ERROR_UNREADABLE, NULL, 0, "the model \"%s\" is not in %s",
                      name, folders);
        return NULL;
    }
    const Entry *entry = read_once(models, &file);
    if (!entry->import.fault) return &entry->model;
    bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, NULL, 0, "the model \"%s\" cannot be read: %s",
                  name, entry->import.fault);
    return NULL;
}

bool bn_model_is_effect(const char *name) {
    static const char *const suffixes[] = {".prt", ".smoke", ".spr", ".spr32",
                                           ".sp2", ".vmt",   NULL};
    g_autofree char *lower = g_strstrip(g_ascii_strdown(name, -1));
    const char *suffix = strrchr(lower, '.');
    return suffix && g_strv_contains(suffixes, suffix);
}

static void add_path(void *path, void *value G_GNUC_UNUSED, void *paths) {
    g_strv_builder_add(paths, path);
}

static void add_paths_of(void *name G_GNUC_UNUSED, void *entry, void *paths) {
    const GPtrArray *own = ((const Entry *)entry)->import.paths;
    for (guint i = 0; i < own->len; i++) g_strv_builder_add(paths, own->pdata[i]);
}

char **bn_model_cache_paths(BnModelCache *models) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_mutex_lock(&models->lock);
    g_hash_table_foreach(models->by_name, add_paths_of, paths);
    g_hash_table_foreach(models->absent, add_path, paths);
    g_mutex_unlock(&models->lock);
    return g_strv_builder_end(paths);
}

/* Shares every entry with `to` except those read from `path`, which it returns. */
static GPtrArray *share_entries(BnModelCache *from, BnModelCache *to, const char *path) {
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&from->lock);
    GPtrArray *stale = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, from->by_name);
    for (gpointer name, value; g_hash_table_iter_next(&each, &name, &value);) {
        Entry *entry = value;
        if (g_ptr_array_find_with_equal_func(entry->import.paths, path, g_str_equal, NULL))
            g_ptr_array_add(stale, entry);
        else
            g_hash_table_insert(to->by_name, g_strdup(name), g_atomic_rc_box_acquire(entry));
    }
    return stale;
}

BnModelCache *bn_model_cache_with_change(BnModelCache *models, const char *path, GError **error) {
    g_autoptr(BnModelCache) changed = bn_model_cache_new();
    g_autoptr(GPtrArray) stale = share_entries(models, changed, path);
    for (guint i = 0; i < stale->len && g_file_test(path, G_FILE_TEST_IS_REGULAR); i++) {
        const Entry *before = stale->pdata[i];
        if (before->import.fault || before->file.member) continue;
        const char *fault = read_once(changed, &before->file)->import.fault;
        if (!fault) continue;
        bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, path, 0, "cannot be read: %s", fault);
        return NULL;
    }
    return g_steal_pointer(&changed);
}
