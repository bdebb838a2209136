/* Keeps the fill by block, so that an edit fills and uploads only the blocks that it changed. */
#include "ui/overlay/fill.h"

#include "base/hash.h"
#include "geom/identical.h"
#include "plugin/report/wording.h"
#include "ui/overlay/fill_block.h"
#include "ui/overlay/swatches.h"

#define CAPTION_SPACING 768.0 /* u between two captions of one cost */
enum { MAX_CAPTIONS = 64 };

G_DEFINE_FINAL_TYPE(BnFillOverlay, bn_fill_overlay, G_TYPE_OBJECT)

/* ---- Blocks ---- */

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

static void add_block(BnFillOverlay *self, BnFillBlock *block) {
    if (!block->key) block->key = ++self->n_keys;
    g_ptr_array_add(self->blocks, block);
}

/* `known` are blocks in the same colouring. */
static void add_blocks(BnFillOverlay *self, BnGround *ground, const GPtrArray *known) {
    g_autoptr(GHashTable) by_rect = g_hash_table_new(hash_rect, rects_equal);
    for (guint i = 0; i < known->len; i++) {
        BnFillBlock *block = known->pdata[i];
        if (block->part) g_hash_table_insert(by_rect, (void *)&block->part->rect, block);
    }
    const BnUnreached *unreached = bn_view_state_subdued(self->view_state);
    const BnTileParts *parts = self->parts =
        bn_ground_parts(ground, self->colouring.agent.passes_clip);
    bool is_same_reach = self->reach_serial == self->view_state->reach_serial;
    self->reach_serial = self->view_state->reach_serial;
    for (const BnTilePart *part = parts->at; part < parts->at + parts->count; part++) {
        if (!part->n_patches) continue;
        BnFillBlock *block = g_hash_table_lookup(by_rect, &part->rect);
        uint64_t checksum = 0;
        if (unreached)
            checksum = block && is_same_reach ? block->reach_checksum
                                              : bn_unreached_checksum(unreached, part->rect);
        block = block && block->reach_checksum == checksum && has_same_patches(block->part, part)
                    ? g_rc_box_acquire(block)
                    : bn_fill_block_new(part, &self->colouring, unreached);
        block->part = part;
        block->reach_checksum = checksum;
        add_block(self, block);
    }
}

static void add_whole_ground(BnFillOverlay *self, const BnGround *ground) {
    BnTilePart whole = {.n_patches = (int)bn_ground_summary(ground)->n_patches};
    if (!whole.n_patches) return;
    whole.patches = bn_ground_patch(ground, 0);
    add_block(self, bn_fill_block_new(&whole, &self->colouring, NULL));
}

static void update_blocks(BnFillOverlay *self) {
    const BnViewState *view_state = self->view_state;
    const BnBuildJob *measured = view_state->navigation->measured;
    const BnBands *bands = view_state->ground_override ? NULL : view_state->bands;
    if (bands && bands == self->bands) return;
    self->bands = bands;
    g_autoptr(GPtrArray) known = self->blocks;
    G_GNUC_UNUSED g_autoptr(BnTileParts) known_parts = g_steal_pointer(&self->parts);
    self->blocks = g_ptr_array_new_full(known->len, bn_fill_block_unref);
    if (bands) add_block(self, bn_fill_block_of_bands(bands));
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

/* ---- Costs ---- */

static int larger_first(gconstpointer a, gconstpointer b) {
    double difference = ((const BnCostSpot *)b)->area - ((const BnCostSpot *)a)->area;
    return (difference > 0) - (difference < 0);
}

static GArray *shown_costs(const BnFillOverlay *self, BnRange heights) {
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(BnCostSpot));
    for (guint i = 0; i < self->blocks->len; i++) {
        const GArray *own = ((const BnFillBlock *)self->blocks->pdata[i])->costs;
        for (guint k = 0; k < own->len; k++) {
            const BnCostSpot *spot = &g_array_index(own, BnCostSpot, k);
            if (spot->at.z >= heights.low && spot->at.z < heights.high)
                g_array_append_vals(spots, spot, 1);
        }
    }
    g_array_sort(spots, larger_first);
    return spots;
}

static bool is_told(const BnCostSpot *spot, const BnCostSpot *const *told, int n_told) {
    for (int i = 0; i < n_told; i++)
        if (told[i]->cost == spot->cost &&
            bn_length3(bn_sub3(told[i]->at, spot->at)) < CAPTION_SPACING)
            return true;
    return false;
}

static void caption_costs(BnFillOverlay *self, BnRange heights) {
    g_autoptr(GArray) spots = shown_costs(self, heights);
    g_auto(BnDrawList) draw_list = bn_draw_list_new();
    const BnCostSpot *told[MAX_CAPTIONS];
    int n_told = 0;
    self->has_costly = self->has_cheap = false;
    for (guint i = 0; i < spots->len; i++) {
        const BnCostSpot *spot = &g_array_index(spots, BnCostSpot, i);
        *(spot->cost > 1 ? &self->has_costly : &self->has_cheap) = true;
        if (!self->is_shown || n_told == MAX_CAPTIONS || is_told(spot, told, n_told)) continue;
        told[n_told++] = spot;
        bn_draw_caption(&draw_list, BN_SWATCH_PLAIN, spot->at, "Cost ×%s",
                        bn_number_text(spot->cost).text);
    }
    bn_draw_list_submit(&draw_list, &self->view_state->navigation->editor, BN_OVERLAY_COSTS);
}

/* ---- The overlay ---- */

static bool should_show(const BnViewState *view_state) {
    return view_state->shows_fill && !bn_debug_view_hides_fill(view_state->debug_view);
}

/* The ground that is not reached comes first, since the rest is drawn through it. */
static void submit(BnFillOverlay *self) {
    static const uint32_t flags[BN_N_FILL_LAYERS] = {[BN_FILL_REACHED] = BN_DRAWING_HAS_GHOST |
                                                                         BN_DRAWING_SHOWS_THROUGH};
    self->is_shown = should_show(self->view_state);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(BnDrawPart));
    for (int layer = BN_N_FILL_LAYERS - 1; self->is_shown && layer >= 0; layer--)
        for (guint i = 0; i < self->blocks->len; i++) {
            const BnFillBlock *block = self->blocks->pdata[i];
            BnDrawPart part = {block->key * BN_N_FILL_LAYERS + (uint64_t)layer,
                               block->triangles[layer], !block->is_submitted, flags[layer]};
            if (part.triangles->len) g_array_append_val(parts, part);
        }
    for (guint i = 0; i < self->blocks->len; i++)
        ((BnFillBlock *)self->blocks->pdata[i])->is_submitted = self->is_shown;
    bn_draw_parts_submit((const void *)parts->data, parts->len,
                         &self->view_state->navigation->editor, BN_OVERLAY_FILL);
}

static void on_recoloured(BnFillOverlay *self) {
    update_blocks(self);
    submit(self);
}

static void on_changed(BnFillOverlay *self) {
    if (self->is_shown != should_show(self->view_state)) submit(self);
    BnStorey storey = bn_view_state_storey(self->view_state);
    BnRange heights = {storey.low, storey.high};
    g_array_set_size(g_array_set_size(self->areas, 0),
                     self->bands ? (guint)self->bands->swatches.count : BN_MAX_BANDS + 1);
    for (guint i = 0; i < self->blocks->len; i++)
        bn_fill_block_add_areas(self->blocks->pdata[i], heights, self->areas);
    caption_costs(self, heights);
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
    self->areas = g_array_new(FALSE, TRUE, sizeof(double));
    g_array_set_size(self->areas, BN_MAX_BANDS + 1);
}

static void bn_fill_overlay_finalize(GObject *object) {
    g_ptr_array_unref(BN_FILL_OVERLAY(object)->blocks);
    g_array_unref(BN_FILL_OVERLAY(object)->areas);
    bn_tile_parts_free(BN_FILL_OVERLAY(object)->parts);
    G_OBJECT_CLASS(bn_fill_overlay_parent_class)->finalize(object);
}

static void bn_fill_overlay_class_init(BnFillOverlayClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_fill_overlay_finalize;
}
