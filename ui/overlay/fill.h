/* The fill: the measured ground, drawn in the colours of an agent's verdict or of a measurement. */
#pragma once

#include "navigator/ground/tile_parts.h"
#include "ui/model/view_state.h"
#include "ui/overlay/draw_list.h"

/* Patterns drawn over the fill, so that it does not rely on colour alone. */
#define BN_MARKING_UNUSABLE BN_MARKING_STRIPES
#define BN_MARKING_COSTLY BN_MARKING_DOTS
#define BN_MARKING_CHEAP BN_MARKING_DASHES

static inline BnMarking bn_band_marking(const BnBands *bands, int band) {
    return band == bn_unreached_band(bands) ? BN_MARKING_UNUSABLE : BN_MARKING_NONE;
}

#define BN_TYPE_FILL_OVERLAY (bn_fill_overlay_get_type())
G_DECLARE_FINAL_TYPE(BnFillOverlay, bn_fill_overlay, BN, FILL_OVERLAY, GObject)

/* Public, read-only. Up to date by the time the view state emits "changed". */
struct _BnFillOverlay {
    GObject parent;
    BnViewState *view_state;
    double areas[BN_MAX_BANDS]; /* of each colour band, in u^2 seen from above */
    const BnBands *bands;       /* the view state's, if they are drawn; then `areas` are 0 */
    double *band_areas;         /* for each of those */

    GPtrArray *blocks;     /* the triangles and areas of each, in the ground's order */
    BnColouring colouring; /* of those */
    BnTileParts *parts;    /* that they were drawn from, or NULL */
    bool is_shown;         /* the editor has them */
};

/* Draws the fill for as long as it lives. `view_state` must outlast it. */
BnFillOverlay *bn_fill_overlay_new(BnViewState *view_state);
