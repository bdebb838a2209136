#include "props/import.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <gmodule.h>

/* Linking Assimp would add more to every start than most maps take to measure. */
typedef struct Assimp {
    const struct aiScene *(*import_file)(const char *path, unsigned flags);
    void (*release)(const struct aiScene *scene);
    const char *(*last_error)(void);
} Assimp;

/* Assimp keeps its last error in one place for all threads. */
G_LOCK_DEFINE_STATIC(assimp);

static const Assimp *load_assimp(GError **error) {
    static Assimp assimp;
    if (assimp.last_error) return &assimp;
    GModule *module = g_module_open(BN_ASSIMP_LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    if (module && g_module_symbol(module, "aiImportFile", (void **)&assimp.import_file) &&
        g_module_symbol(module, "aiReleaseImport", (void **)&assimp.release) &&
        g_module_symbol(module, "aiGetErrorString", (void **)&assimp.last_error))
        return &assimp;
    bn_input_fail(error, BN_INPUT_ERROR_UNSUPPORTED, NULL, 0, "Assimp cannot be loaded: %s",
                  g_module_error());
    return NULL;
}

static BnVec3 to_map_axes(const struct aiNode *node, struct aiVector3D vertex) {
    BnVec3 p = {vertex.x, vertex.y, vertex.z};
    for (; node; node = node->mParent) {
        const struct aiMatrix4x4 *m = &node->mTransformation;
        p = (BnVec3){m->a1 * p.x + m->a2 * p.y + m->a3 * p.z + m->a4,
                     m->b1 * p.x + m->b2 * p.y + m->b3 * p.z + m->b4,
                     m->c1 * p.x + m->c2 * p.y + m->c3 * p.z + m->c4};
    }
    return (BnVec3){p.x, -p.z, p.y};
}

static void add_points(const struct aiScene *scene, const struct aiNode *node, GArray *points) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
        for (unsigned v = 0; mesh->mVertices && v < mesh->mNumVertices; v++) {
            BnVec3 point = to_map_axes(node, mesh->mVertices[v]);
            if (isfinite(point.x + point.y + point.z)) g_array_append_val(points, point);
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) add_points(scene, node->mChildren[i], points);
}

static bool import_into(GArray *points, const char *path, GError **error) {
    const Assimp *assimp = load_assimp(error);
    if (!assimp) return false;
    const struct aiScene *scene = assimp->import_file(path, 0);
    if (!scene)
        return bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, NULL, 0, "%s", assimp->last_error());
    if (scene->mRootNode) add_points(scene, scene->mRootNode, points);
    assimp->release(scene);
    return points->len || bn_input_fail(error, BN_INPUT_ERROR_EMPTY, NULL, 0, "it has no vertices");
}

GArray *bn_import_points(const char *path, GError **error) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    G_LOCK(assimp);
    bool imported = import_into(points, path, error);
    G_UNLOCK(assimp);
    return imported ? g_steal_pointer(&points) : NULL;
}
