/* Draws meshes with OpenGL 3.3. Every call needs the context in which the renderer was made. */
#pragma once

#include "host/render/render_mesh.h"

#define BN_BACKGROUND_RGB 0x1b1e26

typedef struct BnRenderer BnRenderer;

typedef struct BnRenderFrame {
    const BnCamera *camera;
    BnRenderMesh *layers[BN_N_LAYERS]; /* any may be NULL */
    GPtrArray *overlays;               /* of BnRenderMesh */
    BnRenderMesh *selection, *guide;   /* either may be NULL; their lines show through walls */
    BnRenderMesh *targets;             /* strokes over everything; may be NULL */
    unsigned hidden_kinds;             /* a bit for each BnKind */
    double eye_height;                 /* the overhead layer is faint below this */
    BnRange heights;                   /* only what lies between these heights is drawn */
    double grid;                       /* u between grid lines */
    double grid_height;                /* Z of the grid plane in the void, or NAN for none */
    bool is_moving; /* another frame follows soon, so antialiasing may be skipped */
} BnRenderFrame;

BnRenderer *bn_renderer_new(GError **error);
void bn_renderer_free(BnRenderer *renderer);

/* Draws into the bound framebuffer and viewport. A mesh stays on the GPU until a frame does not use
 * it. */
void bn_renderer_draw(BnRenderer *renderer, const BnRenderFrame *frame);
