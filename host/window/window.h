/* The editor's window: a viewport, with the toolbar above it, the outline and inspector on its
 * left, and the panels of addons on its right. A read-only editor gets a compact window, with only
 * the viewport and the panels. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

#define BN_TYPE_WINDOW (bn_window_get_type())
G_DECLARE_FINAL_TYPE(BnWindow, bn_window, BN, WINDOW, GtkWindow)

/* The editor's addons must have started, and its map must not have been shown yet. */
BnWindow *bn_window_new(BnEditor *editor);

/* Shows a problem over the viewport until it is dismissed, or the map changes. */
void bn_window_warn(BnWindow *self, const char *text);

/* Asks about any work that a crash left unsaved. The window must have been presented. */
void bn_window_offer_recovery(BnWindow *self);

/* Why the level cannot be drawn, or NULL. Known once the window has been presented. */
const GError *bn_window_drawing_error(BnWindow *self);
