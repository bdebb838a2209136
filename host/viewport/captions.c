/* Projects each caption to the screen and draws it with Pango. Placement is greedy: one that would
 * overlap an earlier one is left out. */
#include "host/viewport/captions.h"

enum { PAD_X = 7, PAD_Y = 2, GAP = 14, MAX_WIDTH = 260, CORNER_RADIUS = 6 }; /* pixels */

static const GdkRGBA BACKGROUND = {0.07F, 0.075F, 0.1F, 0.92F};

static bool is_free(const BnCaptionLayout *placer, const graphene_rect_t *box) {
    for (guint i = 0; i < placer->taken->len; i++)
        if (graphene_rect_intersection(box, &g_array_index(placer->taken, graphene_rect_t, i),
                                       NULL))
            return false;
    return true;
}

/* Places `box` above the point, or else below it. False if it would overlap another caption. */
static bool find_free_position(const BnCaptionLayout *placer, BnVec2 point, graphene_rect_t *box) {
    double last_x = bn_max(placer->camera->screen.x - box->size.width, 0);
    box->origin.x = (float)round(bn_clamp(point.x - box->size.width / 2, 0, last_x));
    box->origin.y = (float)round(point.y - GAP - box->size.height);
    if (box->origin.y >= 0 && is_free(placer, box)) return true;
    box->origin.y = (float)round(point.y + GAP);
    return is_free(placer, box);
}

static void paint(GtkSnapshot *snapshot, PangoLayout *layout, const graphene_rect_t *box,
                  const uint8_t colour[4]) {
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot,
                                   gsk_rounded_rect_init_from_rect(&outline, box, CORNER_RADIUS));
    gtk_snapshot_append_color(snapshot, &BACKGROUND, box);
    gtk_snapshot_pop(snapshot);
    GdkRGBA foreground = {(float)colour[0] / 255, (float)colour[1] / 255, (float)colour[2] / 255,
                          1};
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(box->origin.x + PAD_X, box->origin.y + PAD_Y));
    gtk_snapshot_append_layout(snapshot, layout, &foreground);
    gtk_snapshot_restore(snapshot);
}

static PangoLayout *layout_new(GtkWidget *view, const char *text) {
    PangoLayout *layout = gtk_widget_create_pango_layout(view, text);
    PangoAttrList *smaller = pango_attr_list_new();
    pango_attr_list_insert(smaller, pango_attr_scale_new(PANGO_SCALE_SMALL));
    pango_layout_set_attributes(layout, smaller);
    pango_attr_list_unref(smaller);
    pango_layout_set_width(layout, MAX_WIDTH * PANGO_SCALE);
    return layout;
}

static void draw_caption(BnCaptionLayout *placer, const BnCaption *caption, BnRange heights) {
    BnVec3 at = {caption->at[0], caption->at[1], caption->at[2]};
    if (at.z < heights.low - BN_TOL_LIMIT || at.z > heights.high) return;
    if (bn_camera_pixel_size(placer->camera, at) <= 0) return; /* it is behind the eye */
    BnVec2 point = bn_camera_project(placer->camera, at);
    if (!bn_rects_meet((BnRect){point, point}, (BnRect){{0, 0}, placer->camera->screen})) return;
    g_autoptr(PangoLayout) layout = layout_new(placer->view, caption->text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    graphene_rect_t box = {.size = {(float)(width + 2 * PAD_X), (float)(height + 2 * PAD_Y)}};
    if (!find_free_position(placer, point, &box)) return;
    g_array_append_val(placer->taken, box);
    paint(placer->snapshot, layout, &box, caption->colour);
}

BnCaptionLayout bn_captions_begin(GtkWidget *view, GtkSnapshot *snapshot, const BnCamera *camera,
                                  const GArray *icons) {
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(graphene_rect_t));
    for (guint i = 0; i < icons->len; i++) {
        const BnIcon *icon = &g_array_index(icons, BnIcon, i);
        if (icon->marker->surface.kind > BN_KIND_KEY) break;
        float half = (float)icon->size / 4; /* its rim may be covered */
        graphene_rect_t box = GRAPHENE_RECT_INIT((float)icon->pixel.x - half,
                                                 (float)icon->pixel.y - half, 2 * half, 2 * half);
        g_array_append_val(taken, box);
    }
    return (BnCaptionLayout){view, snapshot, camera, taken};
}

void bn_captions_draw(BnCaptionLayout *placer, const BnRenderMesh *mesh, BnRange heights) {
    for (guint c = 0; c < mesh->captions->len; c++)
        draw_caption(placer, &g_array_index(mesh->captions, BnCaption, c), heights);
}

void bn_captions_end(BnCaptionLayout *placer) {
    g_array_unref(placer->taken);
}
