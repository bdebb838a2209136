/* The meshes that are on the GPU. Every call needs the same OpenGL context. */
#pragma once

#include "host/render/render_mesh.h"

typedef enum BnPrimitives { BN_TRIANGLES, BN_LINES, BN_STROKES } BnPrimitives;

/* Free with g_hash_table_unref. */
GHashTable *bn_gpu_meshes_new(void);

/* Uploads the mesh if need be, and draws it with the program in use. */
void bn_gpu_meshes_draw(GHashTable *meshes, BnRenderMesh *mesh, BnPrimitives primitives);

/* Frees those that have not been drawn since the last call. */
void bn_gpu_meshes_expire(GHashTable *meshes);
