/* The icon of each kind of entity. Each has an outline and a symbol of its own, so that colour is
 * not all that tells them apart. */
#pragma once

#include <gtk/gtk.h>

#include "host/render/picking.h"

/* Fills a square of this side at cairo's origin. */
void bn_icon_paint(cairo_t *cr, BnKind kind, double size);

/* A cache of the icons as textures. Free with g_hash_table_unref. */
GHashTable *bn_icon_textures_new(void);

/* `icons` holds BnIcon. `scale` is the widget's scale factor. */
void bn_icons_draw(GtkSnapshot *snapshot, GHashTable *textures, const GArray *icons, int scale);
