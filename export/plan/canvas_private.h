/* The state of a plan while it is being drawn. */
#pragma once

#include <cairo.h>

#include "export/common/palette.h"
#include "export/plan/plan.h"

/* Pixels. */
enum {
    BN_CANVAS_MARGIN = 32,
    BN_CANVAS_HEADER = 96,
    BN_CANVAS_FOOTER = 124,
    BN_CANVAS_MIN_WIDTH = 800
};

/* u. The lowest riser that is drawn. */
#define BN_CANVAS_MIN_RISER 1.0

/* A line along which the floor ends, or steps down. */
typedef struct BnPlanEdge {
    BnSegment segment;
    bool is_riser;
} BnPlanEdge;

typedef BN_LIST(BnPlanEdge) BnPlanEdges;

/* A part of a patch with one verdict. */
typedef struct BnPlanPiece {
    unsigned first_point, n_points;
    BnField floor;
    double low, high;
    BnSwatch swatch;
    int whole_patch;  /* the patch's index if it is all of that, or -1 */
    bool is_backdrop; /* it is drawn under all others, whatever its height */
    BnPlanEdges edges;
} BnPlanPiece;

typedef struct BnPlanCanvas {
    const BnGround *ground;
    const BnPlanOptions *options;
    GArray *pieces; /* BnPlanPiece, lowest first */
    GArray *points; /* BnVec2 */
    BnBox bounds;   /* of the pieces */
    double scale;   /* pixels to the unit */
    BnVec2 origin;  /* the point of the map at the top left */
    int width, height;
    cairo_t *cairo;
} BnPlanCanvas;

static inline BnPolygon bn_piece_shape(const BnPlanCanvas *canvas, const BnPlanPiece *piece) {
    return (BnPolygon){&g_array_index(canvas->points, BnVec2, piece->first_point),
                       (int)piece->n_points};
}

/* ---- ground.c ---- */
void bn_canvas_collect_pieces(BnPlanCanvas *canvas);
void bn_canvas_drop_covered_pieces(BnPlanCanvas *canvas, BnArena *scratch); /* once laid out */
void bn_canvas_draw_ground(const BnPlanCanvas *canvas);

/* `height` is a fraction of the plan's range of heights: lower ground is darker. */
void bn_canvas_set_colour(const BnPlanCanvas *canvas, BnSwatch swatch, double height);

/* The colour of ground that has this fill. */
BnSwatch bn_canvas_swatch(const BnPlanCanvas *canvas, BnFill fill);

/* As cairo_line_to, in the map's coordinates. */
void bn_canvas_line_to(const BnPlanCanvas *canvas, BnVec2 point);

/* ---- outline.c ---- */

/* Sets each piece's `edges`, in `arena`, which is the cache's if there is one. Call it once the
 * plan is laid out, and inside a bn_arena_try. */
void bn_canvas_find_edges(BnPlanCanvas *canvas, BnArena *arena, BnArena *scratch);

/* ---- changes.c ---- */
void bn_canvas_include_changes(BnPlanCanvas *canvas, const BnPlanChanges *changes);
void bn_canvas_draw_changes(const BnPlanCanvas *canvas);

/* ---- labels.c ---- */

/* Pixels that the legend needs beyond its first row, once the width is set. */
int bn_canvas_legend_height(const BnPlanCanvas *canvas);

void bn_canvas_draw_labels(const BnPlanCanvas *canvas);

/* ---- png.c ---- */

/* `picture` is an image surface, of RGB24 or ARGB32. Its pixels are spoiled. */
cairo_status_t bn_append_png(GByteArray *file, cairo_surface_t *picture);
