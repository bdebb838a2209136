/* Moves a viewport's camera with the same mouse buttons and keys as TrenchBroom. */
#pragma once

#include "host/viewport/viewport.h"

/* Lasts as long as the window, and gets the keys that none of the window's widgets handles. */
void bn_camera_controls_attach(BnViewport *viewport, GtkWindow *window);
