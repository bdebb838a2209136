/* Lets the user click a player's start into a map that has none. If the map cannot be edited, the
 * start goes into each build of it instead. Main thread only.
 *
 * Signal: "changed", when any member has. */
#pragma once

#include "ui/model/background_query.h"

#define BN_TYPE_START_PICKER (bn_start_picker_get_type())
G_DECLARE_FINAL_TYPE(BnStartPicker, bn_start_picker, BN, START_PICKER, GObject)

/* Public, read-only. */
struct _BnStartPicker {
    GObject parent;
    BnViewState *view_state;
    bool is_needed;  /* the map's own text has no start */
    bool is_picking; /* the next click on the ground is the start */
    char *problem;   /* why the last click placed none, or NULL */

    BnBackgroundQuery *background_query;
    bool has_click;
    BnVec3 click;
    double slope; /* degrees, at the click */
};

/* `view_state` must outlast it. */
BnStartPicker *bn_start_picker_new(BnViewState *view_state);

void bn_start_picker_set_picking(BnStartPicker *self, bool picking);

/* A click on the ground, while it is picking. */
void bn_start_picker_click(BnStartPicker *self, BnVec3 at, double slope);
