/* The check buttons that choose the lens's layers, and the key to the links' colours. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"

/* `view_state` must outlast it. */
GtkWidget *bn_layer_toggles_new(BnViewState *view_state);
