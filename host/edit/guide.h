/* Builds a guide, which is drawn over the level, out of lines and solids. */
#pragma once

#include "host/edit/cursor.h"

typedef struct BnGuide {
    GArray *lines, *triangles; /* of BnOverlayVertex */
} BnGuide;

BnGuide bn_guide_new(void);

/* Frees the guide's arrays. The caller frees the mesh. */
BnRenderMesh *bn_guide_finish(BnGuide *guide);

void bn_guide_add_line(BnGuide *guide, BnVec3 from, BnVec3 to);

/* The edges of a convex solid, and a tint on its faces. Nothing if the planes enclose none. */
void bn_guide_add_solid(BnGuide *guide, const BnPlane *planes, int n_planes);

/* A cube that is a few pixels wide. */
void bn_guide_add_point(BnGuide *guide, const BnCamera *camera, BnVec3 at);

/* The rectangle on the screen from the cursor to `corner`. */
void bn_guide_add_rectangle(BnGuide *guide, const BnCursor *cursor, BnVec2 corner);
