/* The fill: the measured ground, drawn in the colours of an agent's verdict or of a measurement. */
#pragma once

#include "navigator/ground/tile_parts.h"
#include "ui/model/view_state.h"
#include "ui/overlay/draw_list.h"

#define BN_TYPE_FILL_OVERLAY (bn_fill_overlay_get_type())
G_DECLARE_FINAL_TYPE(BnFillOverlay, bn_fill_overlay, BN, FILL_OVERLAY, GObject)

/* Public, read-only. Up to date by the time the view state emits "changed". */
struct _BnFillOverlay {
    GObject parent;
    BnViewState *view_state;
    const BnBands *bands; /* the view state's, if they are drawn */
    /* double: u^2 on the storey that is shown, for each of those bands or else of BN_MAX_BANDS, and
     * last of the ground that is not reached. */
    GArray *areas;
    bool has_costly, has_cheap; /* ground, on that storey */

    GPtrArray *blocks;     /* BnFillBlock, in the ground's order */
    BnColouring colouring; /* of those */
    BnTileParts *parts;    /* that they were drawn from, or NULL */
    unsigned reach_serial; /* likewise */
    uint64_t n_keys;       /* that blocks have been given */
    bool is_shown;         /* the editor has them */
};

/* Draws the fill for as long as it lives. `view_state` must outlast it. */
BnFillOverlay *bn_fill_overlay_new(BnViewState *view_state);
