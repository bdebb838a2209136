/* A list of locations in the level, under headings. A click on one points the camera at it.
 *
 * Signals:
 *   "chosen"  after a click on a location
 *   "folded"  the fold has been opened or closed, so the list must be filled again */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"
#include "ui/overlay/draw_list.h"
#include "ui/overlay/swatches.h"
#include "ui/widgets/common.h"

typedef struct BnListedLocation {
    BnSwatch swatch;    /* its label is the row's title */
    const char *detail; /* may be NULL */
    BnVec3 at;
    BnBox bounds;      /* what is brought into view; empty for nothing */
    BnBlocker blocker; /* zeroed if it has none */
    bool has_no_dot;   /* in the view, unless it is chosen */
    int tag;           /* for the caller's use */
    /* Optional. */
    const char *key; /* by which it stays chosen when the list is refilled; or else by its place */
    const char *tooltip;
    BnIcon icon; /* in place of the swatch's dot */
} BnListedLocation;

/* A location whose bounds are a single point. */
BnListedLocation bn_listed_point(BnVec3 at, BnSwatch swatch, const char *title, const char *detail);

/* The same location with a blocker, which its bounds then include. */
BnListedLocation bn_listed_with_blocker(BnListedLocation location, const BnBlocker *blocker);

#define BN_TYPE_LOCATION_LIST (bn_location_list_get_type())
G_DECLARE_FINAL_TYPE(BnLocationList, bn_location_list, BN, LOCATION_LIST, GtkBox)

/* `view_state` must outlast it. `name` is for screen readers. */
BnLocationList *bn_location_list_new(BnViewState *view_state, const char *name);

/* The list is refilled between `begin` and `end`. Rows are reused, which keeps the keyboard focus
 * and the scroll position. Text is copied, and a heading with nothing under it is left out. */
void bn_location_list_begin(BnLocationList *self);
void bn_location_list_add_heading(BnLocationList *self, const char *heading);
void bn_location_list_add(BnLocationList *self, BnListedLocation location);
void bn_location_list_add_text(BnLocationList *self, const char *text);
void bn_location_list_end(BnLocationList *self);

/* A heading that a click opens and closes; a list has at most one. Returns whether it is open, and
 * so whether to add what belongs under it. */
bool bn_location_list_add_fold(BnLocationList *self, const char *heading);

/* A widget to show in the row of whichever location is chosen. */
void bn_location_list_set_actions(BnLocationList *self, GtkWidget *actions);

/* Acts as a click on the first location, if there is any. */
void bn_location_list_choose_first(BnLocationList *self);

/* The location last clicked, or NULL. */
const BnListedLocation *bn_location_list_chosen(const BnLocationList *self);

/* Draws a dot for each location, and the caption and blocker of the chosen one. */
void bn_location_list_draw(const BnLocationList *self, BnDrawList *draw_list);
