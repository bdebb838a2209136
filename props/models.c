#include "props/models.h"

#include "map/paths.h"
#include "props/import.h"

/* A failure is kept too: a thousand props may name one damaged file. */
typedef struct Reading {
    BnModel model;
    BnImport import;
    GError *failure;
} Reading;

struct BnModels {
    GMutex lock;
    GHashTable *by_path; /* to a counted Reading */
    GHashTable *absent;  /* paths */
};

static void clear_reading(void *data) {
    Reading *reading = data;
    bn_import_clear(&reading->import);
    g_clear_error(&reading->failure);
}

static void release_reading(void *reading) {
    g_atomic_rc_box_release_full(reading, clear_reading);
}

BnModels *bn_models_new(void) {
    BnModels *models = g_atomic_rc_box_new0(BnModels);
    g_mutex_init(&models->lock);
    models->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_reading);
    models->absent = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return models;
}

BnModels *bn_models_ref(BnModels *models) {
    return g_atomic_rc_box_acquire(models);
}

static void clear_models(void *data) {
    BnModels *models = data;
    g_hash_table_unref(models->by_path);
    g_hash_table_unref(models->absent);
    g_mutex_clear(&models->lock);
}

void bn_models_unref(BnModels *models) {
    g_atomic_rc_box_release_full(models, clear_models);
}

static Reading *read_model(const char *path) {
    Reading *reading = g_atomic_rc_box_new0(Reading);
    if (!bn_import(path, &reading->import, &reading->failure)) return reading;
    const GArray *points = reading->import.points, *triangles = reading->import.triangles;
    BnModel *model = &reading->model;
    *model = (BnModel){BN_BOX_EMPTY, (const void *)points->data, points->len,
                       (const void *)triangles->data, triangles->len};
    for (size_t i = 0; i < model->n_points; i++)
        model->bounds = bn_box_with(model->bounds, model->points[i]);
    return reading;
}

static const Reading *read_once(BnModels *models, const char *path) {
    g_autofree char *key = g_canonicalize_filename(path, NULL);
    g_mutex_lock(&models->lock);
    Reading *reading = g_hash_table_lookup(models->by_path, key);
    if (!reading) {
        reading = read_model(path);
        g_hash_table_insert(models->by_path, g_steal_pointer(&key), reading);
    }
    g_mutex_unlock(&models->lock);
    return reading;
}

static void note_absent(BnModels *models, char *const *search_path, const char *name) {
    g_autofree char *relative = g_strdelimit(g_strstrip(g_strdup(name)), "\\", '/');
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&models->lock);
    for (; *search_path; search_path++) {
        g_autofree char *folder = g_canonicalize_filename(*search_path, NULL);
        g_hash_table_add(models->absent, g_canonicalize_filename(relative, folder));
    }
}

const BnModel *bn_models_get(BnModels *models, char *const *search_path, const char *name,
                             GError **error) {
    g_autofree char *path = bn_search_path_find(search_path, name);
    if (!path) {
        note_absent(models, search_path, name);
        g_autofree char *folders = g_strjoinv(" or ", (char **)search_path);
        bn_input_fail(error, BN_INPUT_ERROR_UNREADABLE, NULL, 0, "the model \"%s\" is not in %s",
                      name, folders);
        return NULL;
    }
    const Reading *reading = read_once(models, path);
    if (!reading->failure) return &reading->model;
    bn_input_fail(error, (BnInputError)reading->failure->code, NULL, 0,
                  "the model \"%s\" cannot be read: %s", name, reading->failure->message);
    return NULL;
}

static void add_path(void *path, void *value G_GNUC_UNUSED, void *paths) {
    g_strv_builder_add(paths, path);
}

char **bn_models_paths(BnModels *models) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_mutex_lock(&models->lock);
    g_hash_table_foreach(models->by_path, add_path, paths);
    g_hash_table_foreach(models->absent, add_path, paths);
    g_mutex_unlock(&models->lock);
    return g_strv_builder_end(paths);
}

static void share_reading(void *path, void *reading, void *by_path) {
    g_hash_table_insert(by_path, g_strdup(path), g_atomic_rc_box_acquire(reading));
}

BnModels *bn_models_with_change(BnModels *models, const char *path, GError **error) {
    g_autoptr(BnModels) changed = bn_models_new();
    g_mutex_lock(&models->lock);
    g_hash_table_foreach(models->by_path, share_reading, changed->by_path);
    g_mutex_unlock(&models->lock);
    const Reading *before = g_hash_table_lookup(changed->by_path, path);
    bool was_sound = before && !before->failure;
    g_hash_table_remove(changed->by_path, path);
    const GError *failure = was_sound && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                ? read_once(changed, path)->failure
                                : NULL;
    if (!failure) return g_steal_pointer(&changed);
    bn_input_fail(error, (BnInputError)failure->code, path, 0, "cannot be read: %s",
                  failure->message);
    return NULL;
}
