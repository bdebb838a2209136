/* Moves a viewport's camera with the mouse and keys of TrenchBroom. */
#pragma once

#include "host/viewport/viewport.h"

/* Lasts as long as the window, and hears its keys unless one of its widgets uses them. */
void bn_steering_attach(BnViewport *viewport, GtkWindow *window);
