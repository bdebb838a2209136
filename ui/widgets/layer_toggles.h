/* The check buttons that switch the navmesh layers on, and the key to the colours of off-mesh
 * links. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"

/* `view_state` must outlast it. */
GtkWidget *bn_layer_toggles_new(BnViewState *view_state);
