/* Appends vertices, triangles and materials to a BnImport, checking ranges, indices and counts for
 * every reader. */
#include "props/reader.h"

/* In a model's own units, which a prop may scale. */
#define MAX_COORDINATE 1e12

bool bn_import_fail(BnImport *import, const char *cause) {
    if (!import->fault) import->fault = g_strdup(cause);
    return false;
}

bool bn_import_add_point(BnImport *import, BnVec3 point) {
    if (!(fabs(point.x) + fabs(point.y) + fabs(point.z) < MAX_COORDINATE))
        return bn_import_fail(import, "a vertex is not three usable numbers");
    if (import->points->len == BN_IMPORT_MAX_COUNT)
        return bn_import_fail(import, "it has more than four million vertices");
    g_array_append_val(import->points, point);
    return !import->fault;
}

bool bn_import_add_triangle(BnImport *import, guint first, guint64 a, guint64 b, guint64 c) {
    const guint64 indices[] = {a, b, c};
    float corners[3][3];
    for (int i = 0; i < 3; i++) {
        if (indices[i] >= import->points->len - first)
            return bn_import_fail(import, "a face names a vertex that is not there");
        BnVec3 at = g_array_index(import->points, BnVec3, first + indices[i]);
        corners[i][0] = (float)at.x;
        corners[i][1] = (float)at.y;
        corners[i][2] = (float)at.z;
    }
    if (import->triangles->len == BN_IMPORT_MAX_COUNT)
        return bn_import_fail(import, "it has more than four million triangles");
    g_array_append_vals(import->triangles, corners, 1);
    g_array_append_val(import->material_of, import->material);
    return !import->fault;
}

static char *name_of(const char *text, size_t size) {
    return g_strndup(text, MIN(size, BN_IMPORT_MAX_NAME));
}

guint16 bn_import_add_material(BnImport *import, const char *name, size_t size) {
    guint index = import->materials->len;
    if (index > G_MAXUINT16) return 0;
    BnMaterial material = {name_of(name, size), NULL};
    g_array_append_val(import->materials, material);
    return (guint16)index;
}

guint16 bn_import_find_material(BnImport *import, const char *name, size_t size) {
    g_autofree char *key = name_of(name, size);
    guint16 index = (guint16)GPOINTER_TO_UINT(g_hash_table_lookup(import->material_indices, key));
    if (index) return index;
    index = bn_import_add_material(import, name, size);
    if (index)
        g_hash_table_insert(import->material_indices, g_steal_pointer(&key),
                            GUINT_TO_POINTER(index));
    return index;
}

guint16 bn_import_material_at(BnImport *import, const BnBytes *bytes, guint64 at, size_t size) {
    if (at >= bytes->size) return 0;
    return bn_import_find_material(import, (const char *)bytes->data + at,
                                   MIN(size, bytes->size - at));
}

void bn_import_set_image(BnImport *import, guint16 material, const char *image, size_t size) {
    BnMaterial *target = &g_array_index(import->materials, BnMaterial, material);
    if (material && size && !target->image) target->image = name_of(image, size);
}

void bn_import_assign_material(BnImport *import, guint first, guint end, guint16 material) {
    for (guint i = first; i < MIN(end, import->material_of->len); i++)
        g_array_index(import->material_of, guint16, i) = material;
}
