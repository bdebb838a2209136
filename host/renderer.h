/* Draws meshes with OpenGL 3.3. Every call needs the context in which the renderer was made. */
#pragma once

#include "host/mesh.h"

#define BN_BACKGROUND_RGB 0x1b1e26

typedef struct BnRenderer BnRenderer;

typedef struct BnFrame {
    const BnCamera *camera;
    BnMesh *layers[BN_N_LAYERS]; /* any may be NULL */
    GPtrArray *overlays;         /* of BnMesh */
    double cut_height;
    bool hurried; /* another frame follows soon, so speed matters more than smooth edges */
} BnFrame;

BnRenderer *bn_renderer_new(GError **error);
void bn_renderer_free(BnRenderer *renderer);

/* Into the bound framebuffer and viewport. A mesh stays on the card while frames use it. */
void bn_renderer_draw(BnRenderer *renderer, const BnFrame *frame);
