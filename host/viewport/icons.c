/* Paints the icons with cairo, from paths on a grid of 20 by 20. */
#include "host/viewport/icons.h"

#define GRID 20.0
#define FAINT_OPACITY 0.45

/* A path is a list of shapes: "P x y x y ..." is a polygon, and "C x y radius" a circle. Where two
 * shapes of a symbol overlap, they leave a hole. */
static const struct {
    const char *outline, *symbol;
} ICONS[BN_N_KINDS] = {
    [BN_KIND_START] = {"C 10 10 8.6", "C 10 6 2.2 P 6.4 9 13.6 9 11.6 16 8.4 16"},
    [BN_KIND_EXIT] = {"P 2 2 18 2 18 18 2 18", "P 5.6 4.4 15.6 8 7.4 11.6 7.4 16 5.6 16"},
    [BN_KIND_KEY] = {"P 1 10 5.4 2.2 14.6 2.2 19 10 14.6 17.8 5.4 17.8",
                     "C 6.8 10 3.1 C 6.8 10 1.2 P 9.8 9 16.6 9 16.6 13 14.8 13 14.8 11 9.8 11"},
    [BN_KIND_MONSTER] = {"P 1.6 1.4 7 5.4 13 5.4 18.4 1.4 17 12.6 10 18.8 3 12.6",
                         "P 4.8 8.2 9 10.6 6 12.2 P 15.2 8.2 11 10.6 14 12.2"},
    [BN_KIND_SPARE_START] = {"P 10 1.2 18.8 7.6 15.4 18.2 4.6 18.2 1.2 7.6",
                             "C 10 7 2.1 P 6.8 10 13.2 10 11.6 16 8.4 16"},
    [BN_KIND_TELEPORTER] = {"C 10 10 8.6", "C 10 10 6.4 C 10 10 4.2 C 10 10 2"},
    [BN_KIND_LIFT] = {"P 10 1 16.6 6.4 16.6 13.6 10 19 3.4 13.6 3.4 6.4",
                      "P 10 4 14 9 6 9 P 10 16 14 11 6 11"},
    [BN_KIND_DOOR] = {"P 4 18.4 4 5 7.4 1.6 12.6 1.6 16 5 16 18.4",
                      "P 7 15.6 7 5.4 13 5.4 13 15.6 C 11.2 11 1"},
    [BN_KIND_BUTTON] = {"P 1.6 4.4 18.4 4.4 18.4 15.6 1.6 15.6", "C 10 10 3.4"},
    [BN_KIND_ITEM] = {"P 10 1 19 10 10 19 1 10",
                      "P 9 6 11 6 11 9 14 9 14 11 11 11 11 14 9 14 9 11 6 11 6 9 9 9"},
    [BN_KIND_LIGHT] = {"P 10 1 12 5.2 16.4 3.6 14.8 8 19 10 14.8 12 16.4 16.4 12 14.8 10 19 8 14.8 "
                       "3.6 16.4 5.2 12 1 10 5.2 8 3.6 3.6 8 5.2",
                       ""},
    [BN_KIND_OTHER] = {"P 10 2.4 18.4 17 1.6 17", "C 10 12 2"},
    [BN_KIND_PROP] = {"P 2 7 7 2 18 2 18 13 13 18 2 18", "P 4.6 8.6 11.4 8.6 11.4 15.4 4.6 15.4"},
};

static double next_number(const char **text) {
    char *end;
    double number = g_ascii_strtod(*text, &end);
    *text = end + strspn(end, " ");
    return number;
}

static void trace(cairo_t *cr, const char *path) {
    while (*path) {
        bool is_circle = *path++ == 'C';
        cairo_new_sub_path(cr);
        do {
            double x = next_number(&path), y = next_number(&path);
            if (is_circle)
                cairo_arc(cr, x, y, next_number(&path), 0, 2 * BN_PI);
            else
                cairo_line_to(cr, x, y);
        } while (g_ascii_isdigit(*path));
        cairo_close_path(cr);
    }
}

void bn_icon_paint(cairo_t *cr, BnKind kind, double size) {
    const uint8_t *colour = bn_kind_style(kind)->colour;
    bool is_dark = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] < 128;
    cairo_save(cr);
    cairo_scale(cr, size / GRID, size / GRID);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    trace(cr, ICONS[kind].outline);
    cairo_set_source_rgb(cr, colour[0] / 255.0, colour[1] / 255.0, colour[2] / 255.0);
    cairo_fill_preserve(cr);
    double ink =
        is_dark ? 1 : 0.05; /* so that either the rim or the fill stands out on any ground */
    cairo_set_source_rgb(cr, ink, ink, ink);
    cairo_set_line_width(cr, is_dark ? 1.2 : 1.6);
    cairo_stroke(cr);
    trace(cr, ICONS[kind].symbol);
    cairo_fill(cr);
    cairo_restore(cr);
}

GHashTable *bn_icon_textures_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
}

static GdkTexture *texture_new(BnKind kind, int side, bool is_faint) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    cairo_t *cr = cairo_create(image);
    cairo_push_group(cr);
    bn_icon_paint(cr, kind, side);
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, is_faint ? FAINT_OPACITY : 1);
    cairo_destroy(cr);
    cairo_surface_flush(image);
    size_t stride = (size_t)cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) bytes =
        g_bytes_new(cairo_image_surface_get_data(image), stride * (size_t)side);
    cairo_surface_destroy(image);
    return gdk_memory_texture_new(side, side, GDK_MEMORY_DEFAULT, bytes, stride);
}

void bn_icons_draw(GtkSnapshot *snapshot, GHashTable *textures, const GArray *icons, int scale) {
    for (guint i = icons->len; i-- > 0;) {
        const BnIcon *icon = &g_array_index(icons, BnIcon, i);
        BnKind kind = icon->marker->surface.kind;
        int side = (int)icon->size * scale;
        gpointer key = GINT_TO_POINTER((side * BN_N_KINDS + kind) * 2 + icon->is_faint);
        if (!g_hash_table_contains(textures, key))
            g_hash_table_insert(textures, key, texture_new(kind, side, icon->is_faint));
        graphene_rect_t box = GRAPHENE_RECT_INIT((float)round(icon->pixel.x - icon->size / 2),
                                                 (float)round(icon->pixel.y - icon->size / 2),
                                                 (float)icon->size, (float)icon->size);
        gtk_snapshot_append_texture(snapshot, g_hash_table_lookup(textures, key), &box);
    }
}
