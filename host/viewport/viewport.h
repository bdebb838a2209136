/* The 3D view of the level: a widget that owns the camera and the height cut.
 *
 * Signals: "view-changed", after any change to either. */
#pragma once

#include <gtk/gtk.h>

#include "host/model/editor.h"

#define BN_TYPE_VIEWPORT (bn_viewport_get_type())
G_DECLARE_FINAL_TYPE(BnViewport, bn_viewport, BN, VIEWPORT, GtkGLArea)

void bn_viewport_set_editor(BnViewport *self, BnEditor *editor);
BnEditor *bn_viewport_editor(BnViewport *self);

BnCamera bn_viewport_camera(BnViewport *self);
void bn_viewport_set_camera(BnViewport *self, const BnCamera *camera);

/* Frames the whole level from the usual angle, undoes the cuts made by hand or to reveal a box, and
 * keeps it framed through resizes until the camera is moved. */
void bn_viewport_frame_level(BnViewport *self);
/* The same for a map that has just been opened, which also chooses its first cut. */
void bn_viewport_start_afresh(BnViewport *self);
void bn_viewport_set_view(BnViewport *self, BnView view);

/* Nothing above this height is drawn or picked. INFINITY for no cut. */
double bn_viewport_cut_height(BnViewport *self);
void bn_viewport_set_cut_height(BnViewport *self, double height);

/* A filter that passes all that is drawn, and so can be clicked. It lasts as long as the viewport.
 */
BnPickFilter bn_viewport_pick_filter(BnViewport *self);

/* Takes ownership of `guide`, which may be NULL, and draws it over everything. */
void bn_viewport_set_guide(BnViewport *self, BnRenderMesh *guide);

void bn_viewport_show_volumes(BnViewport *self, bool shown);
void bn_viewport_see_through_roofs(BnViewport *self, bool sees_through);
void bn_viewport_show_kind(BnViewport *self, BnKind kind, bool shown);
bool bn_viewport_shows_kind(BnViewport *self, BnKind kind);

/* The first opaque surface at a pixel. */
BnHit bn_viewport_pick(BnViewport *self, BnVec2 pixel);

/* The ray at a pixel, for an addon's tool. It starts beyond what is seen through. */
BnPointerRay bn_viewport_pointer_ray(BnViewport *self, BnVec2 pixel);
