/* A level together with its meshes, built in the background. */
#pragma once

#include "host/render/framing.h"
#include "host/render/render_mesh.h"

/* Reference-counted for any thread, and immutable. */
typedef struct BnRenderData {
    BnLevel *level;
    BnRenderMesh *layers[BN_N_LAYERS];
} BnRenderData;

/* Builds on a worker thread. Takes its own references to everything in `source`. */
void bn_render_data_build_async(const BnLevelSource *source, GCancellable *cancel,
                                GAsyncReadyCallback done, gpointer user);
BnRenderData *bn_render_data_build_finish(GAsyncResult *result, GError **error);
BnRenderData *bn_render_data_ref(BnRenderData *render_data);
void bn_render_data_unref(BnRenderData *render_data);
