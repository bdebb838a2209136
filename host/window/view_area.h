/* The viewport with all that lies over it, and the window's "view" actions with their keys. */
#pragma once

#include <adwaita.h>

#include "host/viewport/viewport.h"

#define BN_TYPE_VIEW_AREA (bn_view_area_get_type())
G_DECLARE_FINAL_TYPE(BnViewArea, bn_view_area, BN, VIEW_AREA, AdwBin)

void bn_view_area_attach(BnViewArea *self, GtkWindow *window, BnEditor *editor);
BnViewport *bn_view_area_viewport(BnViewArea *self);

/* The view's controls, for the header bar. */
GtkWidget *bn_view_area_buttons(BnViewArea *self);

/* Where widgets go that lie over the view: in the middle of its top edge, and at its bottom left.
 */
GtkBox *bn_view_area_top(BnViewArea *self);
GtkBox *bn_view_area_corner(BnViewArea *self);

/* Has the next level framed afresh. A map that is edited or read again keeps its camera. */
void bn_view_area_forget_camera(BnViewArea *self);
