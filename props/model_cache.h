/* A thread-safe cache of the shapes of models, so that each file is read once. */
#pragma once

#include "map/game/model_rules.h"
#include "map/vfs/vfs.h"

/* As the file has it. */
typedef struct BnMaterial {
    char *name;
    char *image; /* of its diffuse colour, or NULL */
} BnMaterial;

/* In the map's axes: a Y-up file's (x, y, z) has become (x, -z, y). */
typedef struct BnModel {
    BnBox bounds;
    const BnVec3 *points;
    size_t n_points;
    const float *triangles; /* nine numbers each; Valve's MDL gives none */
    size_t n_triangles;
    BnModelFormat format;
    const BnMaterial *materials;
    size_t n_materials;
    const guint16 *material_of; /* an index into `materials` for each triangle */
} BnModel;

typedef struct BnModelCache BnModelCache;

BnModelCache *bn_model_cache_new(void);
BnModelCache *bn_model_cache_ref(BnModelCache *models);
void bn_model_cache_unref(BnModelCache *models);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnModelCache, bn_model_cache_unref)

/* Any thread. The model lives as long as `models`. NULL and `error` if it cannot be found or read.
 */
const BnModel *bn_model_cache_get(BnModelCache *models, BnVfs *files, const char *name,
                                  GError **error);

/* Whether a model key names a sprite, a particle system or the like, which has no shape. */
bool bn_model_is_effect(const char *name);

/* Every path at which a model was read, or was looked for and not found. Free with g_strfreev. */
char **bn_model_cache_paths(BnModelCache *models);

/* A new cache, for use after the file at one of those paths has changed. It shares the entries of
 * all other files. NULL and `error` if the file was valid and is now damaged, as it may be while it
 * is being written. */
BnModelCache *bn_model_cache_with_change(BnModelCache *models, const char *path, GError **error);
