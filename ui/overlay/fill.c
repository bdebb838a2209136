/* Draws the fill. Each patch is split into colour bands (bn_colour_patch), and each part becomes
 * coloured triangles. They are kept by block, so an edit fills and uploads only the blocks that it
 * changed. The editor renders them with shaders/overlay.frag. */
#include "ui/overlay/fill.h"

#include "base/hash.h"
#include "geom/identical.h"

enum { OPACITY = 224 }; /* lets the floor's grid and shading show through */

typedef struct Block {
    uint64_t key; /* the stamp of the part that it was first drawn from */
    const BnTilePart
        *part;         /* in the overlay's `parts`; NULL for a whole ground that has no blocks */
    GArray *triangles; /* BnOverlayVertex */
    double areas[BN_MAX_BANDS];
    bool is_submitted;
} Block;

typedef struct Filling {
    Block *block;
    BnColourBy by;
    BnDrawList draw_list;
} Filling;

G_DEFINE_FINAL_TYPE(BnFillOverlay, bn_fill_overlay, G_TYPE_OBJECT)

static BnMarking marking_of(const BnPatch *patch, BnColourBy by, int band) {
    if (bn_band_is_unusable(by, band)) return BN_MARKING_UNUSABLE;
    if (by != BN_COLOUR_BY_VERDICT || patch->travel_cost == 1) return BN_MARKING_NONE;
    return patch->travel_cost > 1 ? BN_MARKING_COSTLY : BN_MARKING_CHEAP;
}

/* Slopes are a little darker, or a ramp could not be told from the floors at its ends. */
static void paint(BnField floor, BnSwatch swatch, uint8_t colour[4]) {
    double light = 1 - bn_min(bn_length2(floor.gradient) / 4, 0.12);
    colour[0] = (uint8_t)(swatch.red * light);
    colour[1] = (uint8_t)(swatch.green * light);
    colour[2] = (uint8_t)(swatch.blue * light);
    colour[3] = OPACITY;
}

static void add_part(const BnPatch *part, int band, void *user) {
    Filling *filling = user;
    BnDrawStyle style = {.face.marking = marking_of(part, filling->by, band)};
    paint(part->floor, bn_band_swatch(filling->by, band), style.face.colour);
    bn_draw_patch(&filling->draw_list, style, part);
    filling->block->areas[band] += bn_polygon_area(part->shape);
}

/* ---- Blocks ---- */

static Block *block_new(const BnTilePart *part, const BnColouring *colouring) {
    Block *block = g_rc_box_new0(Block);
    Filling filling = {block, colouring->by, bn_draw_list_new()};
    for (int i = 0; i < part->n_patches; i++)
        bn_colour_patch(&part->patches[i], colouring, add_part, &filling);
    block->key = part->stamp;
    block->triangles = g_steal_pointer(&filling.draw_list.triangles);
    bn_draw_list_clear(&filling.draw_list);
    return block;
}

static void clear_block(gpointer block) {
    g_array_unref(((Block *)block)->triangles);
}

static void block_unref(gpointer block) {
    g_rc_box_release_full(block, clear_block);
}

static bool same_colouring(const BnColouring *a, const BnColouring *b) {
    return a->by == b->by && bn_profiles_equal(&a->agent, &b->agent) &&
           bn_profiles_equal(&a->second, &b->second);
}

static guint hash_rect(gconstpointer rect) {
    return (guint)bn_hash(rect, sizeof(BnRect)).low;
}

static gboolean rects_equal(gconstpointer a, gconstpointer b) {
    return bn_rects_equal(*(const BnRect *)a, *(const BnRect *)b);
}

/* Most blocks that are measured again near an edit come out the same. */
static bool has_same_patches(const BnTilePart *a, const BnTilePart *b) {
    return a->n_patches == b->n_patches &&
           bn_patches_identical(a->patches, b->patches, a->n_patches);
}

/* `known` are blocks in the same colouring. */
static void add_blocks(BnFillOverlay *self, BnGround *ground, const GPtrArray *known) {
    g_autoptr(GHashTable) by_rect = g_hash_table_new(hash_rect, rects_equal);
    for (guint i = 0; i < known->len; i++) {
        Block *block = known->pdata[i];
        if (block->part) g_hash_table_insert(by_rect, (void *)&block->part->rect, block);
    }
    const BnTileParts *parts = self->parts =
        bn_ground_parts(ground, self->colouring.agent.passes_clip);
    for (const BnTilePart *part = parts->at; part < parts->at + parts->count; part++) {
        if (!part->n_patches) continue;
        Block *block = g_hash_table_lookup(by_rect, &part->rect);
        block = block && has_same_patches(block->part, part) ? g_rc_box_acquire(block)
                                                             : block_new(part, &self->colouring);
        block->part = part;
        g_ptr_array_add(self->blocks, block);
    }
}

static void add_whole_ground(BnFillOverlay *self, const BnGround *ground) {
    BnTilePart whole = {.n_patches = (int)bn_ground_summary(ground)->n_patches};
    if (!whole.n_patches) return;
    whole.patches = bn_ground_patch(ground, 0);
    g_ptr_array_add(self->blocks, block_new(&whole, &self->colouring));
}

static void add_bands(BnFillOverlay *self, const BnBands *bands) {
    g_auto(BnDrawList) draw_list = bn_draw_list_new();
    g_free(self->band_areas);
    self->band_areas = g_new0(double, bands->swatches.count);
    for (const BnBandPiece *own = bands->pieces.at; own < bands->pieces.at + bands->pieces.count;
         own++) {
        BnDrawStyle style = {.face.marking = bn_band_marking(bands, own->band)};
        paint(own->floor, bands->swatches.at[own->band], style.face.colour);
        bn_draw_polygon(&draw_list, style, own->shape, own->floor);
        self->band_areas[own->band] += bn_polygon_area(own->shape);
    }
    Block *block = g_rc_box_new0(Block);
    block->triangles = g_steal_pointer(&draw_list.triangles);
    g_ptr_array_add(self->blocks, block);
}

static void update_blocks(BnFillOverlay *self) {
    const BnViewState *view_state = self->view_state;
    const BnBuildJob *measured = view_state->navigation->measured;
    const BnBands *bands = view_state->ground_override ? NULL : view_state->bands;
    if (bands && bands == self->bands) return;
    self->bands = bands;
    g_autoptr(GPtrArray) known = self->blocks;
    G_GNUC_UNUSED g_autoptr(BnTileParts) known_parts = g_steal_pointer(&self->parts);
    self->blocks = g_ptr_array_new_full(known->len, block_unref);
    if (bands) add_bands(self, bands);
    if (bands || !measured || !bn_view_state_agent(view_state)) return;
    BnColouring colouring = bn_view_state_colouring(view_state);
    if (!same_colouring(&colouring, &self->colouring)) g_ptr_array_set_size(known, 0);
    self->colouring = colouring;
    if (view_state->ground_override)
        add_whole_ground(self,
                         bn_ground_for(view_state->ground_override, colouring.agent.passes_clip));
    else
        add_blocks(self, measured->build->ground, known);
}

/* ---- The overlay ---- */

static bool should_show(const BnViewState *view_state) {
    return view_state->shows_fill && !bn_debug_view_hides_fill(view_state->debug_view);
}

static void submit(BnFillOverlay *self) {
    self->is_shown = should_show(self->view_state);
    BnDrawPart *parts = g_new(BnDrawPart, self->blocks->len);
    for (guint i = 0; i < self->blocks->len; i++) {
        Block *block = self->blocks->pdata[i];
        parts[i] = (BnDrawPart){block->key, block->triangles, !block->is_submitted};
        block->is_submitted = self->is_shown;
    }
    bn_draw_parts_submit(parts, self->is_shown ? self->blocks->len : 0,
                         &self->view_state->navigation->editor, BN_OVERLAY_FILL);
    g_free(parts);
}

static void on_recoloured(BnFillOverlay *self) {
    update_blocks(self);
    submit(self);
    memset(self->areas, 0, sizeof self->areas);
    for (guint i = 0; i < self->blocks->len; i++)
        for (int band = 0; band < BN_MAX_BANDS; band++)
            self->areas[band] += ((const Block *)self->blocks->pdata[i])->areas[band];
}

static void on_changed(BnFillOverlay *self) {
    if (self->is_shown != should_show(self->view_state)) submit(self);
}

BnFillOverlay *bn_fill_overlay_new(BnViewState *view_state) {
    BnFillOverlay *self = g_object_new(BN_TYPE_FILL_OVERLAY, NULL);
    self->view_state = view_state;
    bn_signal_connect(view_state, "recoloured", on_recoloured, self);
    bn_signal_connect(view_state, "changed", on_changed, self);
    return self;
}

static void bn_fill_overlay_init(BnFillOverlay *self) {
    self->blocks = g_ptr_array_new();
}

static void bn_fill_overlay_finalize(GObject *object) {
    g_ptr_array_unref(BN_FILL_OVERLAY(object)->blocks);
    g_free(BN_FILL_OVERLAY(object)->band_areas);
    bn_tile_parts_free(BN_FILL_OVERLAY(object)->parts);
    G_OBJECT_CLASS(bn_fill_overlay_parent_class)->finalize(object);
}

static void bn_fill_overlay_class_init(BnFillOverlayClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_fill_overlay_finalize;
}
