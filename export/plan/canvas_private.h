/* The state of a plan while it is being drawn. */
#pragma once

#include <cairo.h>

#include "export/common/palette.h"
#include "export/plan/plan.h"
#include "geom/index.h"

/* Pixels. */
enum {
    BN_CANVAS_MARGIN = 32,
    BN_CANVAS_HEADER = 96,
    BN_CANVAS_FOOTER = 124,
    BN_CANVAS_MIN_WIDTH = 800
};

/* u. The lowest riser that is drawn. */
#define BN_CANVAS_MIN_RISER 1.0

/* A part of a patch with one verdict. */
typedef struct BnPlanPiece {
    unsigned first_point, n_points;
    BnField floor;
    double low, high;
    BnSwatch swatch;
} BnPlanPiece;

typedef struct BnPlanCanvas {
    const BnGround *ground;
    const BnPlanOptions *options;
    GArray *pieces;          /* BnPlanPiece, lowest first */
    GArray *points;          /* BnVec2 */
    BnBox bounds;            /* of the pieces */
    BnIndex index;           /* of the patches within a step of their heights */
    const BnPatch **indexed; /* for each of its items */
    double scale;            /* pixels to the unit */
    BnVec2 origin;           /* the point of the map at the top left */
    int width, height;
    cairo_t *cairo;
} BnPlanCanvas;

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

/* Call it once the pieces are collected, and inside a bn_arena_try. */
void bn_canvas_index_patches(BnPlanCanvas *canvas, BnArena *arena, BnArena *scratch);

/* `own` runs counter-clockwise round a piece that lies on `floor`. */
void bn_canvas_outline_side(const BnPlanCanvas *canvas, BnSegment own, BnField floor);

/* ---- changes.c ---- */
void bn_canvas_include_changes(BnPlanCanvas *canvas, const BnPlanChanges *changes);
void bn_canvas_draw_changes(const BnPlanCanvas *canvas);

/* ---- labels.c ---- */
void bn_canvas_draw_labels(const BnPlanCanvas *canvas);

/* ---- png.c ---- */

/* `picture` is an image surface, of RGB24 or ARGB32. */
cairo_status_t bn_append_png(GByteArray *file, cairo_surface_t *picture);
