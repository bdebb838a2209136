/* A level and its meshes, made in the background. */
#pragma once

#include "host/render/render_mesh.h"

typedef struct BnPicture {
    BnLevel *level;
    BnRenderMesh *layers[BN_N_LAYERS];
} BnPicture;

/* Keeps references of its own to all in `source`. */
void bn_picture_make_async(const BnLevelSource *source, GCancellable *cancel,
                           GAsyncReadyCallback done, gpointer user);
BnPicture *bn_picture_make_finish(GAsyncResult *result, GError **error);
void bn_picture_free(BnPicture *picture);
