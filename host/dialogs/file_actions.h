/* The window's "file" actions, and the dialogs that keep them from losing unsaved work:
 *
 *   file.new (carved), file.open, file.open-path (bytes), file.open-sample, file.reload, file.save,
 *   file.save-as
 *
 * Closing the window and dropping a file on it go through the same dialogs. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/map_file.h"

#define BN_TYPE_FILE_ACTIONS (bn_file_actions_get_type())
G_DECLARE_FINAL_TYPE(BnFileActions, bn_file_actions, BN, FILE_ACTIONS, GObject)

/* The arguments must outlive the result. */
BnFileActions *bn_file_actions_new(GtkWindow *window, BnEditor *editor, BnMapFile *file);
