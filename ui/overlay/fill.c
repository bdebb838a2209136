/* Draws the fill. Each patch is split into colour bands (bn_colour_patch), and each part becomes
 * coloured triangles. The editor renders them with shaders/overlay.frag. */
#include "ui/overlay/fill.h"

enum { OPACITY = 224 }; /* lets the floor's grid and shading show through */

G_DEFINE_FINAL_TYPE(BnFillOverlay, bn_fill_overlay, G_TYPE_OBJECT)

static BnMarking marking_of(const BnPatch *patch, BnColourBy by, int band) {
    if (bn_band_is_unusable(by, band)) return BN_MARKING_UNUSABLE;
    if (by != BN_COLOUR_BY_VERDICT || patch->travel_cost == 1) return BN_MARKING_NONE;
    return patch->travel_cost > 1 ? BN_MARKING_COSTLY : BN_MARKING_CHEAP;
}

/* Slopes are a little darker, or a ramp could not be told from the floors at its ends. */
static void paint(const BnPatch *patch, BnSwatch swatch, uint8_t colour[4]) {
    double light = 1 - bn_min(bn_length2(patch->floor.gradient) / 4, 0.12);
    colour[0] = (uint8_t)(swatch.red * light);
    colour[1] = (uint8_t)(swatch.green * light);
    colour[2] = (uint8_t)(swatch.blue * light);
    colour[3] = OPACITY;
}

static void add_part(const BnPatch *part, int band, void *user) {
    BnFillOverlay *self = user;
    BnColourBy by = self->view_state->colour_by;
    BnDrawStyle style = {.face.marking = marking_of(part, by, band)};
    paint(part, bn_band_swatch(by, band), style.face.colour);
    bn_draw_patch(&self->draw_list, style, part);
    self->areas[band] += bn_polygon_area(part->shape);
}

static void rebuild(BnFillOverlay *self) {
    bn_draw_list_clear(&self->draw_list);
    memset(self->areas, 0, sizeof self->areas);
    const BnGround *ground = bn_view_state_ground(self->view_state);
    if (!ground) return;
    BnColouring colouring = bn_view_state_colouring(self->view_state);
    self->draw_list = bn_draw_list_new();
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++)
        bn_colour_patch(bn_ground_patch(ground, i), &colouring, add_part, self);
}

static void submit(BnFillOverlay *self) {
    const BnViewState *view_state = self->view_state;
    bool is_shown = view_state->shows_fill && !bn_debug_view_hides_fill(view_state->debug_view);
    bn_draw_list_submit(is_shown ? &self->draw_list : NULL, &view_state->navigation->editor,
                        BN_OVERLAY_FILL);
}

BnFillOverlay *bn_fill_overlay_new(BnViewState *view_state) {
    BnFillOverlay *self = g_object_new(BN_TYPE_FILL_OVERLAY, NULL);
    self->view_state = view_state;
    bn_signal_connect(view_state, "recoloured", rebuild, self);
    bn_signal_connect(view_state, "changed", submit, self);
    return self;
}

static void bn_fill_overlay_init(BnFillOverlay *self G_GNUC_UNUSED) {}

static void bn_fill_overlay_finalize(GObject *object) {
    bn_draw_list_clear(&BN_FILL_OVERLAY(object)->draw_list);
    G_OBJECT_CLASS(bn_fill_overlay_parent_class)->finalize(object);
}

static void bn_fill_overlay_class_init(BnFillOverlayClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_fill_overlay_finalize;
}
