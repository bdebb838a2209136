/* The shapes of models. Each file is read once, and Assimp is loaded for the first of them. */
#pragma once

#include "geom/vec.h"
#include "map/error.h"

/* In the map's axes: a Y-up file's (x, y, z) has become (x, -z, y). */
typedef struct BnModel {
    BnBox bounds;
    const BnVec3 *points;
    size_t n_points;
} BnModel;

typedef struct BnModels BnModels;

BnModels *bn_models_new(void);
BnModels *bn_models_ref(BnModels *models);
void bn_models_unref(BnModels *models);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnModels, bn_models_unref)

/* Any thread. `name` is looked for on a search path from map/paths.h. The model lives as long as
 * `models`. NULL and `error` if it cannot be found or read. */
const BnModel *bn_models_get(BnModels *models, char *const *search_path, const char *name,
                             GError **error);
