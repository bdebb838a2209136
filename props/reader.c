/* Appends vertices and triangles to a BnImport, checking ranges, indices and counts for every
 * reader. */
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
    return !import->fault;
}
