/* The reader of each model format, and the triangle soup that they all fill. */
#pragma once

#include "geom/vec.h"
#include "map/io/bytes.h"
#include "map/vfs/vfs.h"

/* The most points, and the most triangles, in one model. This keeps their memory under 250 MB. */
enum { BN_IMPORT_MAX_COUNT = 1 << 22 };

/* A model as it is read, in the map's axes (Z up). */
typedef struct BnImport {
    GArray *points;    /* BnVec3 */
    GArray *triangles; /* float[9], counter-clockwise seen from outside */
    GPtrArray *paths;  /* of the files and archives that were read */
    char *fault;       /* the first error, or NULL */
} BnImport;

/* For the readers. Each returns false once there is a fault. */
bool bn_import_fail(BnImport *import, const char *cause);
bool bn_import_add_point(BnImport *import, BnVec3 point);

/* `a`, `b` and `c` are indices of points, relative to `first`. */
bool bn_import_add_triangle(BnImport *import, guint first, guint64 a, guint64 b, guint64 c);

/* A reader need not report reading past the end: its caller checks `bytes->overrun`. */
typedef void BnModelReader(BnImport *import, BnBytes *bytes);
BnModelReader bn_read_quake_mdl, bn_read_md2, bn_read_md3, bn_read_iqm, bn_read_studio_mdl,
    bn_read_lwo, bn_read_ase, bn_read_md5, bn_read_obj;

/* For glTF, as text or binary. A file is safe to read only once it has passed the check. */
bool bn_check_gltf(BnImport *import, const BnBytes *bytes);
void bn_read_gltf(BnImport *import, BnBytes *bytes, const BnVfsFile *file);
