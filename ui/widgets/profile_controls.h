/* A control for each key of the chosen agent's profile. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"

/* `body` gets the keys that decide a verdict, and `movement` the rest. `view_state` must outlast
 * both. */
void bn_profile_controls_attach(BnViewState *view_state, GtkGrid *body, GtkGrid *movement);
