#include "props/models.h"

#include "map/paths.h"
#include "props/import.h"

/* A failure is kept too: a thousand props may name one damaged file. */
typedef struct Reading {
    BnModel model;
    GArray *points;
    GError *failure;
} Reading;

struct BnModels {
    GMutex lock;
    GHashTable *by_path;
};

static void free_reading(void *data) {
    Reading *reading = data;
    g_clear_pointer(&reading->points, g_array_unref);
    g_clear_error(&reading->failure);
    g_free(reading);
}

BnModels *bn_models_new(void) {
    BnModels *models = g_atomic_rc_box_new0(BnModels);
    g_mutex_init(&models->lock);
    models->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_reading);
    return models;
}

BnModels *bn_models_ref(BnModels *models) {
    return g_atomic_rc_box_acquire(models);
}

static void clear_models(void *data) {
    BnModels *models = data;
    g_hash_table_unref(models->by_path);
    g_mutex_clear(&models->lock);
}

void bn_models_unref(BnModels *models) {
    g_atomic_rc_box_release_full(models, clear_models);
}

static Reading *read_model(const char *path) {
    Reading *reading = g_new0(Reading, 1);
    reading->points = bn_import_points(path, &reading->failure);
    if (!reading->points) return reading;
    BnModel *model = &reading->model;
    *model =
        (BnModel){BN_BOX_EMPTY, &g_array_index(reading->points, BnVec3, 0), reading->points->len};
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

const BnModel *bn_models_get(BnModels *models, char *const *search_path, const char *name,
                             GError **error) {
    g_autofree char *path = bn_search_path_find(search_path, name);
    if (!path) {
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
