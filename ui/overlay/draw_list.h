/* A draw list: collects the triangles, lines, strokes and captions of one overlay, and hands them
 * to the editor, which renders them. */
#pragma once

#include <glib.h>

#include "export/common/palette.h"
#include "measure/patch.h"
#include "ui/model/host_connection.h"

typedef struct BnDrawList {
    GArray *triangles, *lines; /* BnOverlayVertex */
    GArray *strokes;      /* BnStroke: the finished layers, then the current layer's outlines */
    GArray *stroke_fills; /* BnStroke: the current layer's colours, drawn over those outlines */
    GArray *captions;     /* BnCaption, which own their text */
} BnDrawList;

/* The colour and marking of faces and of edges. Either is skipped if its alpha is 0. */
typedef struct BnDrawStyle {
    BnOverlayVertex face, edge;
} BnDrawStyle;

/* Nearly opaque faces, which cover the fill, and no edges. */
BnDrawStyle bn_solid_style(BnSwatch swatch, BnMarking marking);

BnDrawList bn_draw_list_new(void);
void bn_draw_list_clear(BnDrawList *draw_list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnDrawList, bn_draw_list_clear)

void bn_draw_line(BnDrawList *draw_list, BnDrawStyle style, BnVec3 from, BnVec3 to);
void bn_draw_face(BnDrawList *draw_list, BnDrawStyle style, const BnVec3 *points,
                  int count); /* convex */
void bn_draw_patch(BnDrawList *draw_list, BnDrawStyle style, const BnPatch *patch);
void bn_draw_polygon(BnDrawList *draw_list, BnDrawStyle style, BnPolygon shape, BnField height);

/* An upright prism that stands on `foot`. With 4 sides it is an axis-aligned box. */
void bn_draw_prism(BnDrawList *draw_list, BnDrawStyle style, BnVec3 foot, double width,
                   double height, int n_sides);

/* ---- Strokes: thick lines, with widths in pixels. Those of one layer share a dark outline. ----
 */

void bn_draw_stroke(BnDrawList *draw_list, BnSwatch swatch, BnStrokeStyle style, double width,
                    BnVec3 from, BnVec3 to);
void bn_draw_dot(BnDrawList *draw_list, BnSwatch swatch, double width, BnVec3 at);
void bn_draw_list_next_layer(BnDrawList *draw_list);

/* A thin stroke round a polygon, with no outline of its own. */
void bn_draw_outline(BnDrawList *draw_list, BnSwatch swatch, BnPolygon shape, BnField height);

void bn_draw_caption(BnDrawList *draw_list, BnSwatch swatch, BnVec3 at, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* ---- Submitting ---- */

/* In drawing order: later ones cover earlier ones. */
typedef enum BnOverlayId {
    BN_OVERLAY_FILL,
    BN_OVERLAY_COSTS,
    BN_OVERLAY_DEBUG,
    BN_OVERLAY_LAYERS,
    BN_OVERLAY_REPORT,
    BN_OVERLAY_TRAIL,
    BN_OVERLAY_HOVER,
    BN_OVERLAY_ROUTE,
    BN_OVERLAY_CROWD,
} BnOverlayId;

/* Replaces the overlay's contents in the editor. A list that is NULL or empty removes the overlay.
 */
void bn_draw_list_submit(const BnDrawList *draw_list, const BnHostConnection *editor,
                         BnOverlayId overlay);

/* A piece of an overlay that has only triangles. */
typedef struct BnDrawPart {
    uint64_t key;
    const GArray *triangles; /* BnOverlayVertex */
    bool is_new;             /* or else the editor has it under this key, from the last call */
    uint32_t flags;          /* BnDrawingFlags */
} BnDrawPart;

/* Replaces the overlay's contents with these parts. */
void bn_draw_parts_submit(const BnDrawPart *parts, size_t count, const BnHostConnection *editor,
                          BnOverlayId overlay);
