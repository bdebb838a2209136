/* Draws the text captions of addons' overlays over the viewport. */
#pragma once

#include <gtk/gtk.h>

#include "host/render/render_mesh.h"

/* `overlays` holds BnRenderMesh, of which any may be NULL. */
void bn_captions_draw(GtkWidget *view, GtkSnapshot *snapshot, const GPtrArray *overlays,
                      const BnCamera *camera, BnRange heights);
