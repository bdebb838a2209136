/* Shows the editor's problems and announcements as toasts. */
#pragma once

#include <adwaita.h>

#include "host/model/editor.h"

/* A problem stays until it is dismissed, or the next problem comes, or the map changes. An
 * announcement goes by itself, and is shown in front of a problem meanwhile. */
void bn_toasts_attach(AdwToastOverlay *overlay, BnEditor *editor);

void bn_toasts_dismiss(AdwToastOverlay *overlay);
