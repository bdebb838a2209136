/* Draws each sector as a rectangle at the height of its floor, dotted if it is not loaded, and
 * outlines the tiles in which sectors overlap. */
#include "ui/overlay/sector_outlines.h"

#include "ui/overlay/swatches.h"

#define INSET 12.0 /* u, so that a tile shows beside the outlines on its borders */

/* Pixels. */
#define THIN_WIDTH 2.0
#define CHOSEN_WIDTH 4.0
#define CORNER_WIDTH 11.0

BnSwatch bn_sector_swatch(int index) {
    return bn_agent_swatch(index + 1);
}

static BnRect shifted_rect(const BnSectorPreview *preview, BnRect rect) {
    return (BnRect){bn_add2(rect.low, bn_xy(preview->shift)),
                    bn_add2(rect.high, bn_xy(preview->shift))};
}

/* The height at which a sector is drawn: never under the lowest ground, where it would be hidden.
 */
static double height_of(const BnSectorPreview *preview, const BnSectorInfo *info) {
    BnBox ground = bn_ground_summary(preview->ground)->bounds;
    double own = bn_box_is_empty(info->bounds) ? 0 : info->bounds.low.z;
    return (bn_box_is_empty(ground) ? own : bn_max(own, ground.low.z)) + preview->shift.z;
}

static void draw_overlaps(BnDrawList *draw_list, const BnSectorPreview *preview,
                          const BnSector *sector) {
    g_autoptr(GArray) squares = g_array_new(FALSE, FALSE, sizeof(BnRect));
    BnField height = bn_field_constant(height_of(preview, bn_sector_info(sector)));
    bn_sector_list_overlaps(sector, squares);
    for (guint i = 0; i < squares->len; i++) {
        BnVec2 corners[4];
        BnRect square =
            bn_rect_grown(shifted_rect(preview, g_array_index(squares, BnRect, i)), -INSET);
        bn_draw_outline(draw_list, BN_SWATCH_PLAIN, bn_polygon_of_rect(square, corners), height);
    }
}

/* A sector that has a cell box gets dots at the box's corners. */
static void draw_sector(BnDrawList *draw_list, const BnSectorPreview *preview, int index,
                        bool is_chosen) {
    const BnSectorInfo *info = bn_sector_info(preview->world->sectors->pdata[index]);
    if (!info->has_box && bn_box_is_empty(info->bounds)) return;
    BnRect rect = shifted_rect(preview, info->has_box ? info->box : bn_box_rect(info->bounds));
    BnStrokeStyle style = preview->is_loaded[index] ? BN_STROKE_SOLID : BN_STROKE_DOTTED;
    BnSwatch swatch = bn_sector_swatch(index);
    double z = height_of(preview, info);
    BnVec2 corners[4];
    BnPolygon outline = bn_polygon_of_rect(rect, corners);
    for (int i = 0; i < outline.count; i++) {
        BnSegment edge = bn_polygon_edge(outline, i);
        bn_draw_stroke(draw_list, swatch, style, is_chosen ? CHOSEN_WIDTH : THIN_WIDTH,
                       bn_with_z(edge.a, z), bn_with_z(edge.b, z));
        if (info->has_box) bn_draw_dot(draw_list, swatch, CORNER_WIDTH, bn_with_z(edge.a, z));
    }
    if (preview->is_loaded[index] || is_chosen)
        bn_draw_caption(draw_list, swatch, bn_with_z(bn_mix2(rect.low, rect.high, 0.5), z), "%s",
                        info->name);
}

void bn_draw_sectors(BnDrawList *draw_list, const BnSectorPreview *preview, int chosen) {
    const GPtrArray *sectors = preview->world->sectors;
    if (!sectors) return;
    for (guint i = 0; i < sectors->len; i++) draw_overlaps(draw_list, preview, sectors->pdata[i]);
    bn_draw_list_next_layer(draw_list);
    for (int i = 0; i < (int)sectors->len; i++)
        if (i != chosen) draw_sector(draw_list, preview, i, false);
    bn_draw_list_next_layer(draw_list);
    draw_sector(draw_list, preview, chosen, true);
}
