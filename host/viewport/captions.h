/* Draws text captions over the viewport. */
#pragma once

#include <gtk/gtk.h>

#include "host/render/picking.h"
#include "host/render/render_mesh.h"

/* Captions that are drawn earlier win the room. */
typedef struct BnCaptionLayout {
    GtkWidget *view;
    GtkSnapshot *snapshot;
    const BnCamera *camera;
    GArray *taken; /* of graphene_rect_t */
} BnCaptionLayout;

/* No caption will cover a start, an exit or a key among the BnIcons. */
BnCaptionLayout bn_captions_begin(GtkWidget *view, GtkSnapshot *snapshot, const BnCamera *camera,
                                  const GArray *icons);
void bn_captions_draw(BnCaptionLayout *placer, const BnRenderMesh *mesh, BnRange heights);
void bn_captions_end(BnCaptionLayout *placer);
