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

static bool is_finite(BnVec3 point) {
    return isfinite(point.x + point.y + point.z);
}

/* `placed` holds the mesh's vertices. A damaged file's indices may lie beyond them. */
static void add_triangle(const BnVec3 *placed, unsigned count, const unsigned indices[3],
                         GArray *triangles) {
    float corners[3][3];
    for (int i = 0; i < 3; i++) {
        if (indices[i] >= count || !is_finite(placed[indices[i]])) return;
        BnVec3 at = placed[indices[i]];
        corners[i][0] = (float)at.x;
        corners[i][1] = (float)at.y;
        corners[i][2] = (float)at.z;
    }
    g_array_append_vals(triangles, corners, 1);
}

static void add_mesh(const struct aiMesh *mesh, const struct aiNode *node, BnImport *import) {
    unsigned count = mesh->mVertices ? mesh->mNumVertices : 0;
    BnVec3 *placed = g_new(BnVec3, count);
    for (unsigned i = 0; i < count; i++) {
        placed[i] = to_map_axes(node, mesh->mVertices[i]);
        if (is_finite(placed[i])) g_array_append_val(import->points, placed[i]);
    }
    for (unsigned f = 0; mesh->mFaces && f < mesh->mNumFaces; f++) {
        const unsigned *at = mesh->mFaces[f].mIndices;
        for (unsigned i = 2; i < mesh->mFaces[f].mNumIndices; i++)
            add_triangle(placed, count, (unsigned[]){at[0], at[i - 1], at[i]}, import->triangles);
    }
    g_free(placed);
}

static void add_node(const struct aiScene *scene, const struct aiNode *node, BnImport *import) {
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        add_mesh(scene->mMeshes[node->mMeshes[i]], node, import);
    for (unsigned i = 0; i < node->mNumChildren; i++) add_node(scene, node->mChildren[i], import);
}

static bool import_into(BnImport *import, const char *path, GError **error) {
    const Assimp *assimp = load_assimp(error);
    if (!assimp) return false;
    const struct aiScene *scene = assimp->import_file(path, 0);
    if (!scene)
        return bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, NULL, 0, "%s", assimp->last_error());
    if (scene->mRootNode) add_node(scene, scene->mRootNode, import);
    assimp->release(scene);
    return import->points->len ||
           bn_input_fail(error, BN_INPUT_ERROR_EMPTY, NULL, 0, "it has no vertices");
}

bool bn_import(const char *path, BnImport *import, GError **error) {
    import->points = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    import->triangles = g_array_new(FALSE, FALSE, sizeof(float[9]));
    G_LOCK(assimp);
    bool imported = import_into(import, path, error);
    G_UNLOCK(assimp);
    return imported;
}

void bn_import_clear(BnImport *import) {
    g_array_unref(import->points);
    g_array_unref(import->triangles);
}
