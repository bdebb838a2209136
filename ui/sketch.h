/* Triangles and lines on their way to one of the editor's overlays. */
#pragma once

#include <glib.h>

#include "measure/patch.h"
#include "ui/link.h"

typedef struct BnSketch {
    GArray *triangles, *lines; /* BnOverlayVertex */
} BnSketch;

/* What faces and edges are drawn in. Whichever has no opacity is left out. */
typedef struct BnInk {
    BnOverlayVertex face, edge;
} BnInk;

BnSketch bn_sketch_new(void);
void bn_sketch_clear(BnSketch *sketch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnSketch, bn_sketch_clear)

void bn_sketch_line(BnSketch *sketch, BnInk ink, BnVec3 from, BnVec3 to);
void bn_sketch_patch(BnSketch *sketch, BnInk ink, const BnPatch *patch);

/* An upright body that stands on `foot`. With 4 sides it is an axis-aligned box. */
void bn_sketch_prism(BnSketch *sketch, BnInk ink, BnVec3 foot, double width, double height,
                     int n_sides);

/* A sketch that is NULL or empty removes the overlay. */
void bn_sketch_show(const BnSketch *sketch, const BnEditorLink *editor, const char *overlay);
