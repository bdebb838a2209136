/* Vertex arrays of triangles and lines, ready to upload to the GPU. Nothing here calls OpenGL. */
#pragma once

#include "host/render/level.h"

typedef struct BnVertex {
    float at[3];
    uint8_t colour[4];
    int8_t normal[3]; /* of the face, times 127; a line is culled when this faces away */
    uint8_t marking;  /* a BnMarking in an overlay's triangles, and a BnKind in the level */
} BnVertex;

/* Reference-counted for any thread, and immutable once built. */
typedef struct BnRenderMesh {
    GArray *triangles, *lines;  /* of BnVertex */
    GArray *strokes, *captions; /* of BnStroke and BnCaption; only overlays have any */
    BnBox bounds;               /* of an overlay's triangles; otherwise empty */
    uint32_t flags;             /* BnDrawingFlags */
} BnRenderMesh;

typedef enum BnLayer {
    BN_LAYER_OPAQUE,
    BN_LAYER_OVERHEAD, /* opaque, but seen through from above */
    BN_LAYER_MOVERS,
    BN_LAYER_MARKERS,
    BN_LAYER_SKY,
    BN_LAYER_LIQUID,
    BN_LAYER_VOLUMES,
    BN_N_LAYERS,
} BnLayer;

/* `overhead` says of each body whether it belongs to that layer, and may be NULL. */
BnRenderMesh *bn_render_mesh_of_layer(const BnLevel *level, BnLayer layer, const bool *overhead);
/* Tints and outlines every surface of the level that bn_editor_selection_level returns. */
BnRenderMesh *bn_render_mesh_of_selection(const BnLevel *subset);
/* A guide is a bright highlight of what the pointer would grab or create. */
BnRenderMesh *bn_render_mesh_of_face_guide(const BnBrush *brush, int plane);
BnRenderMesh *bn_render_mesh_of_box_guide(BnBox box);
BnRenderMesh *bn_render_mesh_of_drawing(const BnDrawing *drawing);
BnRenderMesh *bn_render_mesh_copy(const BnRenderMesh *mesh);

BnRenderMesh *bn_render_mesh_ref(BnRenderMesh *mesh);
void bn_render_mesh_unref(BnRenderMesh *mesh);
