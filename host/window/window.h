/* The editor's window: the view, with the toolbar above it, the outline folded away at its left,
 * and at its right the panels of addons over the inspector. Without a map it shows the start page.
 * A read-only editor gets a compact window, with only the view and the panels. */
#pragma once

#include <adwaita.h>

#include "host/model/editor.h"

#define BN_TYPE_WINDOW (bn_window_get_type())
G_DECLARE_FINAL_TYPE(BnWindow, bn_window, BN, WINDOW, AdwApplicationWindow)

/* The editor's addons must have started, and its map must not have been shown yet. */
BnWindow *bn_window_new(AdwApplication *application, BnEditor *editor);

/* Asks about any work that a crash left unsaved. The window must have been presented. */
void bn_window_offer_recovery(BnWindow *self);

/* Brings the recovery file up to date, as the program is about to end. */
void bn_window_keep_unsaved_work(BnWindow *self);

/* Why the level cannot be drawn, or NULL. Known once the window has been presented. */
const GError *bn_window_drawing_error(BnWindow *self);
