/* Asks what to do with the work that earlier runs of the editor left unsaved. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/map_file.h"

/* One question for each, the newest first, until one is recovered. Problems go to `editor`. */
void bn_offer_recovery(GtkWindow *window, BnEditor *editor, BnMapFile *file);
