/* The drop-down in which the user chooses an agent. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/view_state.h"

enum { BN_N_AGENT_KEYS = 9 }; /* 1 to 9 choose the first agents */

/* `view_state` must outlast it. */
GtkWidget *bn_agent_choice_new(BnViewState *view_state);
