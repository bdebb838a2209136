/* The popover that chooses which kinds of entity are shown, and is the key to their icons. */
#pragma once

#include "host/viewport/viewport.h"

/* It also has switches for the actions "view.volumes" and "view.see-through". */
GtkWidget *bn_filter_popover_new(BnViewport *viewport);
