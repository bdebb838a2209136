/* What is on its way to one of the editor's overlays. */
#pragma once

#include <glib.h>

#include "export/palette.h"
#include "measure/patch.h"
#include "ui/model/host_connection.h"

typedef struct BnSketch {
    GArray *triangles, *lines; /* BnOverlayVertex */
    GArray *strokes;           /* BnStroke: the finished layers, then the last one's outlines */
    GArray *cores;             /* BnStroke: what goes within those */
    GArray *captions;          /* BnCaption, which own their text */
} BnSketch;

/* What faces and edges are drawn in. Whichever has no opacity is left out. */
typedef struct BnInk {
    BnOverlayVertex face, edge;
} BnInk;

/* For faces that hide the fill. */
BnInk bn_ink_of(BnSwatch look, BnMarking marking);

BnSketch bn_sketch_new(void);
void bn_sketch_clear(BnSketch *sketch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnSketch, bn_sketch_clear)

void bn_sketch_line(BnSketch *sketch, BnInk ink, BnVec3 from, BnVec3 to);
void bn_sketch_face(BnSketch *sketch, BnInk ink, const BnVec3 *points, int count); /* convex */
void bn_sketch_patch(BnSketch *sketch, BnInk ink, const BnPatch *patch);
void bn_sketch_polygon(BnSketch *sketch, BnInk ink, BnPolygon shape, BnField height);

/* An upright body that stands on `foot`. With 4 sides it is an axis-aligned box. */
void bn_sketch_prism(BnSketch *sketch, BnInk ink, BnVec3 foot, double width, double height,
                     int n_sides);

/* ---- Strokes, whose widths are in pixels. Those of one layer share one dark outline. ---- */

void bn_sketch_stroke(BnSketch *sketch, BnSwatch look, BnStrokeStyle style, double width,
                      BnVec3 from, BnVec3 to);
void bn_sketch_dot(BnSketch *sketch, BnSwatch look, double width, BnVec3 at);
void bn_sketch_next_layer(BnSketch *sketch);

/* A thin stroke round a polygon, with no outline of its own. */
void bn_sketch_outline(BnSketch *sketch, BnSwatch look, BnPolygon shape, BnField height);

void bn_sketch_caption(BnSketch *sketch, BnSwatch look, BnVec3 at, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* ---- Showing ---- */

/* The lowest first. */
typedef enum BnOverlayId {
    BN_OVERLAY_FILL,
    BN_OVERLAY_INSIDE,
    BN_OVERLAY_LAYERS,
    BN_OVERLAY_REPORT,
    BN_OVERLAY_TRAIL,
    BN_OVERLAY_POINTED,
    BN_OVERLAY_ROUTE,
} BnOverlayId;

/* A sketch that is NULL or empty removes the overlay. */
void bn_sketch_show(const BnSketch *sketch, const BnEditorLink *editor, BnOverlayId overlay);
