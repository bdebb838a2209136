#include "ui/model_shapes.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "map/paths.h"

struct BnModelShapes {
    BnModels *models;
    GHashTable *by_model; /* BnModel to BnModelShape */
};

/* In the axes of props/models.h. */
static void add_triangles(const struct aiMesh *mesh, GArray *numbers) {
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (unsigned i = 0; i < 3 && face->mNumIndices == 3; i++) {
            struct aiVector3D at = mesh->mVertices[face->mIndices[i]];
            g_array_append_vals(numbers, (float[]){at.x, -at.z, at.y}, 3);
        }
    }
}

/* Measuring keeps only a model's points, so its faces are read here. */
static void read_triangles(const char *path, BnModelShape *shape) {
    const struct aiScene *scene =
        aiImportFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                               aiProcess_PreTransformVertices);
    if (!scene) return;
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(float));
    for (unsigned i = 0; i < scene->mNumMeshes; i++) add_triangles(scene->mMeshes[i], numbers);
    aiReleaseImport(scene);
    shape->n_triangles = numbers->len / 9;
    shape->triangles = (const void *)g_array_free(numbers, FALSE);
}

static BnModelShape *shape_new(const BnModel *model, const char *path) {
    BnVec3 low = model->bounds.low, high = model->bounds.high;
    BnModelShape shape = {
        .size = sizeof shape, .low = {low.x, low.y, low.z}, .high = {high.x, high.y, high.z}};
    if (path) read_triangles(path, &shape);
    return g_memdup2(&shape, sizeof shape);
}

static void shape_free(gpointer shape) {
    g_free((gpointer)((BnModelShape *)shape)->triangles);
    g_free(shape);
}

const BnModelShape *bn_model_shapes_get(BnModelShapes *shapes, BnModels *models,
                                        char *const *search_path, const char *name) {
    if (shapes->models != models) {
        g_hash_table_remove_all(shapes->by_model);
        g_clear_pointer(&shapes->models, bn_models_unref);
        shapes->models = bn_models_ref(models);
    }
    const BnModel *model = bn_models_get(models, search_path, name, NULL);
    if (model && !g_hash_table_contains(shapes->by_model, model)) {
        g_autofree char *path = bn_search_path_find(search_path, name);
        g_hash_table_insert(shapes->by_model, (gpointer)model, shape_new(model, path));
    }
    return g_hash_table_lookup(shapes->by_model, model);
}

BnModelShapes *bn_model_shapes_new(void) {
    BnModelShapes *shapes = g_new0(BnModelShapes, 1);
    shapes->by_model = g_hash_table_new_full(NULL, NULL, NULL, shape_free);
    return shapes;
}

void bn_model_shapes_free(BnModelShapes *shapes) {
    g_hash_table_unref(shapes->by_model);
    g_clear_pointer(&shapes->models, bn_models_unref);
    g_free(shapes);
}
