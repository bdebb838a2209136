/* The pointer over a viewport: it goes to the tool first, and then selects. */
#pragma once

#include "host/viewport/viewport.h"

/* Lasts as long as the viewport. `hint` lies over the viewport, and is kept beside the pointer. */
void bn_pointer_attach(BnViewport *viewport, BnEditor *editor, GtkLabel *hint);
