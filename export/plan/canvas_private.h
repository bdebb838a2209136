/* A plan while it is being drawn. Private to export/. */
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
    GArray *pieces; /* BnPlanPiece, lowest first */
    GArray *points; /* BnVec2 */
    BnBox bounds;   /* of the pieces */
    double scale;   /* pixels to the unit */
    BnVec2 origin;  /* the point of the map at the top left */
    int width, height;
    cairo_t *cairo;
} BnPlanCanvas;

/* plan_ground.c */
void bn_canvas_collect_pieces(BnPlanCanvas *canvas);
void bn_canvas_draw_ground(const BnPlanCanvas *canvas);

/* `height` is a share of the sheet's range: lower ground is darker. */
void bn_canvas_set_colour(const BnPlanCanvas *canvas, BnSwatch swatch, double height);

/* What ground with this fill is drawn in. */
BnSwatch bn_canvas_swatch(const BnPlanCanvas *canvas, BnFill fill);

/* To a point of the map. */
void bn_canvas_line_to(const BnPlanCanvas *canvas, BnVec2 point);

/* plan_changes.c */
void bn_canvas_include_changes(BnPlanCanvas *canvas, const BnPlanChanges *changes);
void bn_canvas_draw_changes(const BnPlanCanvas *canvas);

/* plan_labels.c */
void bn_canvas_draw_labels(const BnPlanCanvas *canvas);
