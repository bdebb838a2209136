/* Splits each patch into colour bands (bn_colour_patch) and then by reach, and turns each part into
 * coloured triangles. The editor renders them with shaders/overlay.frag. */
#include "ui/overlay/fill_block.h"

#include "ui/overlay/fill_style.h"

enum { OPACITY = 224 }; /* lets the floor's grid and shading show through */

typedef struct Filling {
    BnFillBlock *block;
    BnColourBy by;
    const BnUnreached *unreached;
    BnArena scratch;
} Filling;

static BnFillBlock *empty_block(void) {
    BnFillBlock *block = g_rc_box_new0(BnFillBlock);
    for (int i = 0; i < BN_N_FILL_LAYERS; i++)
        block->triangles[i] = g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex));
    block->bands = g_array_new(FALSE, FALSE, sizeof(int));
    block->costs = g_array_new(FALSE, FALSE, sizeof(BnCostSpot));
    block->areas = g_array_new(FALSE, TRUE, sizeof(double));
    return block;
}

static void clear_block(gpointer data) {
    BnFillBlock *block = data;
    for (int i = 0; i < BN_N_FILL_LAYERS; i++) g_array_unref(block->triangles[i]);
    g_array_unref(block->bands);
    g_array_unref(block->costs);
    g_array_unref(block->areas);
}

void bn_fill_block_unref(gpointer block) {
    g_rc_box_release_full(block, clear_block);
}

/* Slopes are a little darker, or a ramp could not be told from the floors at its ends. */
static void draw(GArray *triangles, const BnBandPiece *piece, BnSwatch swatch, BnMarking marking) {
    double light = 1 - bn_min(bn_length2(piece->floor.gradient) / 4, 0.12);
    BnDrawStyle style = {
        .face = {.colour = {(uint8_t)(swatch.red * light), (uint8_t)(swatch.green * light),
                            (uint8_t)(swatch.blue * light), OPACITY},
                 .marking = marking}};
    bn_draw_polygon(&(BnDrawList){.triangles = triangles}, style, piece->shape, piece->floor);
}

static void add_reached(BnFillBlock *block, const BnBandPiece *piece, BnSwatch swatch,
                        BnMarking marking) {
    GArray *triangles = block->triangles[BN_FILL_REACHED];
    draw(triangles, piece, swatch, marking);
    while (block->bands->len < triangles->len / 3)
        g_array_append_vals(block->bands, &piece->band, 1);
}

static void add_unreached(BnFillBlock *block, const BnBandPiece *piece) {
    draw(block->triangles[BN_FILL_UNREACHED], piece, BN_SWATCH_UNREACHED, BN_MARKING_NONE);
}

static void note_cost(BnFillBlock *block, const BnBandPiece *piece, double cost) {
    BnVec2 centre = bn_polygon_centre(piece->shape);
    BnCostSpot spot = {bn_with_z(centre, bn_field_at(piece->floor, centre)), cost,
                       bn_polygon_area(piece->shape)};
    g_array_append_val(block->costs, spot);
}

static BnMarking marking_of(const BnPatch *patch, BnColourBy by, int band) {
    if (by != BN_COLOUR_BY_VERDICT || patch->travel_cost == 1 || bn_band_is_unusable(by, band))
        return bn_band_marking(by, band);
    return patch->travel_cost > 1 ? BN_MARKING_COSTLY : BN_MARKING_CHEAP;
}

static void add_part(const BnPatch *part, int band, void *user) {
    Filling *filling = user;
    BnColourBy by = filling->by;
    bool is_unusable = bn_band_is_unusable(by, band), is_verdict = by == BN_COLOUR_BY_VERDICT;
    BnReachSplit split = {.reached = {(BnPolygon[]){part->shape}, 1, 1}};
    /* A measurement is of most interest where it stops the agent. */
    if (filling->unreached)
        split = bn_split_by_reach(filling->unreached, part->shape, part->floor,
                                  is_unusable || !is_verdict, &filling->scratch);
    for (int i = 0; i < split.reached.count; i++) {
        BnBandPiece piece = {split.reached.at[i], part->floor, band};
        add_reached(filling->block, &piece, bn_band_swatch(by, band), marking_of(part, by, band));
        if (part->travel_cost != 1 && !is_unusable &&
            (is_verdict || by == BN_COLOUR_BY_TRAVEL_COST))
            note_cost(filling->block, &piece, part->travel_cost);
    }
    for (int i = 0; i < split.unreached.count; i++)
        add_unreached(filling->block, &(BnBandPiece){split.unreached.at[i], part->floor, band});
    bn_arena_reset(&filling->scratch);
}

BnFillBlock *bn_fill_block_new(const BnTilePart *part, const BnColouring *colouring,
                               const BnUnreached *unreached) {
    Filling filling = {empty_block(), colouring->by, .unreached = unreached};
    for (int i = 0; i < part->n_patches; i++)
        bn_colour_patch(&part->patches[i], colouring, add_part, &filling);
    bn_arena_free(&filling.scratch);
    return filling.block;
}

BnFillBlock *bn_fill_block_of_bands(const BnBands *bands) {
    BnFillBlock *block = empty_block();
    for (const BnBandPiece *own = bands->pieces.at; own < bands->pieces.at + bands->pieces.count;
         own++)
        if (own->band == bn_unreached_band(bands))
            add_unreached(block, own);
        else
            add_reached(block, own, bands->swatches.at[own->band], BN_MARKING_NONE);
    return block;
}

/* ---- Areas ---- */

static double share_under(const BnOverlayVertex *corners, double height) {
    double a = corners[0].at[2], b = corners[1].at[2], c = corners[2].at[2];
    double low = bn_min(a, bn_min(b, c)), high = bn_max(a, bn_max(b, c));
    double middle = a + b + c - low - high;
    if (height <= low) return 0;
    if (height >= high) return 1;
    if (height <= middle) return (height - low) * (height - low) / ((middle - low) * (high - low));
    return 1 - (high - height) * (high - height) / ((high - middle) * (high - low));
}

static double area_between(const BnOverlayVertex *corners, BnRange heights) {
    BnVec2 at[3];
    for (int i = 0; i < 3; i++) at[i] = (BnVec2){corners[i].at[0], corners[i].at[1]};
    return bn_polygon_area((BnPolygon){at, 3}) *
           (share_under(corners, heights.high) - share_under(corners, heights.low));
}

static void count_areas(BnFillBlock *block, BnRange heights, guint n_bands) {
    g_array_set_size(g_array_set_size(block->areas, 0), n_bands);
    block->counted = heights;
    for (int layer = 0; layer < BN_N_FILL_LAYERS; layer++) {
        const GArray *triangles = block->triangles[layer];
        for (guint i = 0; i < triangles->len; i += 3) {
            int band = layer == BN_FILL_REACHED ? g_array_index(block->bands, int, i / 3)
                                                : (int)n_bands - 1;
            g_array_index(block->areas, double, band) +=
                area_between(&g_array_index(triangles, BnOverlayVertex, i), heights);
        }
    }
}

void bn_fill_block_add_areas(BnFillBlock *block, BnRange heights, GArray *areas) {
    if (block->areas->len != areas->len || block->counted.low != heights.low ||
        block->counted.high != heights.high)
        count_areas(block, heights, areas->len);
    for (guint i = 0; i < areas->len; i++)
        g_array_index(areas, double, i) += g_array_index(block->areas, double, i);
}
