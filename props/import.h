/* Reads a model through Assimp. Private to props/. */
#pragma once

#include "geom/vec.h"
#include "map/error.h"

/* In the map's axes. */
typedef struct BnImport {
    GArray *points;    /* BnVec3 */
    GArray *triangles; /* float[9] */
} BnImport;

/* Gives at least one point, or else an error that holds only the cause. Clear it either way. */
bool bn_import(const char *path, BnImport *import, GError **error);
void bn_import_clear(BnImport *import);
