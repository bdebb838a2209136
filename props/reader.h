/* What the readers of models share. */
#pragma once

#include "geom/vec.h"
#include "map/io/bytes.h"
#include "map/vfs/vfs.h"

/* Of points, and of triangles. Their memory stays under 250 MB. */
enum { BN_IMPORT_MAX_COUNT = 1 << 22 };

/* In the map's axes. */
typedef struct BnImport {
    GArray *points;    /* BnVec3 */
    GArray *triangles; /* float[9], counter-clockwise seen from outside */
    GPtrArray *paths;  /* of the files and archives that were read */
    char *fault;       /* the first, or NULL */
} BnImport;

/* For the readers. Each returns false once there is a fault. */
bool bn_import_fail(BnImport *import, const char *cause);
bool bn_import_add_point(BnImport *import, BnVec3 point);

/* Its corners count from the point `first`. */
bool bn_import_add_triangle(BnImport *import, guint first, guint64 a, guint64 b, guint64 c);

/* A reader need not report that the bytes were overrun. */
typedef void BnModelReader(BnImport *import, BnBytes *bytes);
BnModelReader bn_read_quake_mdl, bn_read_md2, bn_read_md3, bn_read_iqm, bn_read_studio_mdl,
    bn_read_lwo, bn_read_ase, bn_read_md5, bn_read_obj;

/* Either form, text or binary. Only one that has passed the check is safe to read. */
bool bn_check_gltf(BnImport *import, const BnBytes *bytes);
void bn_read_gltf(BnImport *import, BnBytes *bytes, const BnFound *file);
