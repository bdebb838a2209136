/* The reader of each model format, and the triangle soup that they all fill. */
#pragma once

#include "map/io/bytes.h"
#include "props/model_cache.h"

/* The most points, and the most triangles, in one model. This keeps their memory under 250 MB. */
enum { BN_IMPORT_MAX_COUNT = 1 << 22 };

/* Bytes. A longer name of a material or an image is cut off. */
enum { BN_IMPORT_MAX_NAME = 256 };

/* A model as it is read, in the map's axes (Z up). */
typedef struct BnImport {
    GArray *points;    /* BnVec3 */
    GArray *triangles; /* float[9], counter-clockwise seen from outside */
    GPtrArray *paths;  /* of the files and archives that were read */
    char *fault;       /* the first error, or NULL */
    BnModelFormat format;
    GArray *materials;            /* BnMaterial; the first has an empty name */
    GArray *material_of;          /* guint16: for each triangle, an index into `materials` */
    guint16 material;             /* of the triangles that are added next */
    GHashTable *material_indices; /* by name */
    const BnVfsFile *file;        /* while it is read */
} BnImport;

/* For the readers. Each returns false once there is a fault. */
bool bn_import_fail(BnImport *import, const char *cause);
bool bn_import_add_point(BnImport *import, BnVec3 point);

/* `a`, `b` and `c` are indices of points, relative to `first`. */
bool bn_import_add_triangle(BnImport *import, guint first, guint64 a, guint64 b, guint64 c);

/* Adds a material, and returns its index: 0 once there are too many. `name` ends after `size` bytes
 * or at a NUL. */
guint16 bn_import_add_material(BnImport *import, const char *name, size_t size);

/* The same, unless one has that name already. */
guint16 bn_import_find_material(BnImport *import, const char *name, size_t size);

/* Likewise for the name at this offset; 0 if that is past the end. */
guint16 bn_import_material_at(BnImport *import, const BnBytes *bytes, guint64 at, size_t size);

void bn_import_set_image(BnImport *import, guint16 material, const char *image, size_t size);

/* Gives the triangles from `first` up to `end` another material. */
void bn_import_assign_material(BnImport *import, guint first, guint end, guint16 material);

/* A reader need not report reading past the end: its caller checks `bytes->overrun`. */
typedef void BnModelReader(BnImport *import, BnBytes *bytes);
BnModelReader bn_read_quake_mdl, bn_read_md2, bn_read_md3, bn_read_iqm, bn_read_studio_mdl,
    bn_read_lwo, bn_read_ase, bn_read_md5, bn_read_obj;

/* For glTF, as text or binary. A file is safe to read only once it has passed the check. */
bool bn_check_gltf(BnImport *import, const BnBytes *bytes);
void bn_read_gltf(BnImport *import, BnBytes *bytes);
