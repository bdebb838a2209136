/* A list of places in the level, under headings. A click on one brings it into view.
 *
 * Signal: "chosen", after a click. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"
#include "ui/overlay/draw_list.h"
#include "ui/overlay/swatches.h"

typedef struct BnListedSpot {
    BnSwatch look;      /* its label is the spot's title */
    const char *detail; /* may be NULL */
    BnVec3 at;
    BnBox bounds;      /* what is brought into view */
    BnBlocker blocker; /* zeroed if it has none */
    int tag;           /* the caller's own */
} BnListedSpot;

/* One that is no more than a point. */
BnListedSpot bn_spot_at(BnVec3 at, BnSwatch look, const char *title, const char *detail);

/* One that takes in a blocker too. */
BnListedSpot bn_spot_blocked(BnListedSpot spot, const BnBlocker *blocker);

#define BN_TYPE_SPOT_LIST (bn_spot_list_get_type())
G_DECLARE_FINAL_TYPE(BnSpotList, bn_spot_list, BN, SPOT_LIST, GtkBox)

/* `lens` must outlast it. `name` is for screen readers. */
BnSpotList *bn_spot_list_new(BnLens *lens, const char *name);

/* The list is filled anew between `begin` and `end`. Rows are used again, so that the keyboard's
 * focus and the scrolling stay. Text is copied, and a heading with nothing under it is left out. */
void bn_spot_list_begin(BnSpotList *self);
void bn_spot_list_head(BnSpotList *self, const char *heading);
void bn_spot_list_add(BnSpotList *self, BnListedSpot spot);
void bn_spot_list_end(BnSpotList *self);

/* NULL if none is. */
const BnListedSpot *bn_spot_list_chosen(const BnSpotList *self);

/* A dot for each, and words and the blocker for the chosen one. */
void bn_spot_list_sketch(const BnSpotList *self, BnSketch *sketch);
