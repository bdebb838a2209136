/* Asks what to do with the work that earlier runs of the editor left unsaved. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/map_file.h"

/* Asks about each recovery file, the newest first, until one is recovered. Errors are emitted as
 * the editor's "problem" signal. */
void bn_offer_recovery(GtkWindow *window, BnEditor *editor, BnMapFile *file);
