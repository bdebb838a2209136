/* A level and its meshes, made in the background. */
#pragma once

#include "host/render/render_mesh.h"

typedef struct BnRenderData {
    BnLevel *level;
    BnRenderMesh *layers[BN_N_LAYERS];
} BnRenderData;

/* Keeps references of its own to all in `source`. */
void bn_render_data_build_async(const BnLevelSource *source, GCancellable *cancel,
                                GAsyncReadyCallback done, gpointer user);
BnRenderData *bn_render_data_build_finish(GAsyncResult *result, GError **error);
void bn_render_data_free(BnRenderData *render_data);
