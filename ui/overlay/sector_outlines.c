#include "ui/overlay/sector_outlines.h"

#include "ui/overlay/swatches.h"

#define INSET 12.0 /* u, so that a tile shows beside the outlines on its borders */

/* Pixels. */
#define THIN_WIDTH 2.0
#define CHOSEN_WIDTH 4.0
#define CORNER_WIDTH 11.0

BnSwatch bn_sector_look(int index) {
    return bn_agent_look(index + 1);
}

static BnRect placed_rect(const BnSectorView *view, BnRect rect) {
    return (BnRect){bn_add2(rect.low, bn_xy(view->shift)), bn_add2(rect.high, bn_xy(view->shift))};
}

/* Not under the world's lowest floor, where it would be hidden. */
static double height_of(const BnSectorView *view, const BnSectorInfo *info) {
    BnBox ground = bn_ground_summary(view->ground)->bounds;
    double own = bn_box_is_empty(info->bounds) ? 0 : info->bounds.low.z;
    return (bn_box_is_empty(ground) ? own : bn_max(own, ground.low.z)) + view->shift.z;
}

static void sketch_overlaps(BnSketch *sketch, const BnSectorView *view, const BnSector *sector) {
    g_autoptr(GArray) squares = g_array_new(FALSE, FALSE, sizeof(BnRect));
    BnField height = bn_field_constant(height_of(view, bn_sector_info(sector)));
    bn_sector_list_overlaps(sector, squares);
    for (guint i = 0; i < squares->len; i++) {
        BnVec2 corners[4];
        BnRect square = bn_rect_grown(placed_rect(view, g_array_index(squares, BnRect, i)), -INSET);
        bn_sketch_outline(sketch, BN_LOOK_PLAIN, bn_polygon_of_rect(square, corners), height);
    }
}

/* A cell box has dots at its corners. */
static void sketch_sector(BnSketch *sketch, const BnSectorView *view, int index, bool is_chosen) {
    const BnSectorInfo *info = bn_sector_info(view->world->sectors->pdata[index]);
    if (!info->has_box && bn_box_is_empty(info->bounds)) return;
    BnRect rect = placed_rect(view, info->has_box ? info->box : bn_box_rect(info->bounds));
    BnStrokeStyle style = view->is_loaded[index] ? BN_STROKE_SOLID : BN_STROKE_DOTTED;
    BnSwatch look = bn_sector_look(index);
    double z = height_of(view, info);
    BnVec2 corners[4];
    BnPolygon outline = bn_polygon_of_rect(rect, corners);
    for (int i = 0; i < outline.count; i++) {
        BnSegment edge = bn_polygon_edge(outline, i);
        bn_sketch_stroke(sketch, look, style, is_chosen ? CHOSEN_WIDTH : THIN_WIDTH,
                         bn_with_z(edge.a, z), bn_with_z(edge.b, z));
        if (info->has_box) bn_sketch_dot(sketch, look, CORNER_WIDTH, bn_with_z(edge.a, z));
    }
    if (view->is_loaded[index] || is_chosen)
        bn_sketch_caption(sketch, look, bn_with_z(bn_mix2(rect.low, rect.high, 0.5), z), "%s",
                          info->name);
}

void bn_sketch_sectors(BnSketch *sketch, const BnSectorView *view, int chosen) {
    const GPtrArray *sectors = view->world->sectors;
    if (!sectors) return;
    for (guint i = 0; i < sectors->len; i++) sketch_overlaps(sketch, view, sectors->pdata[i]);
    bn_sketch_next_layer(sketch);
    for (int i = 0; i < (int)sectors->len; i++)
        if (i != chosen) sketch_sector(sketch, view, i, false);
    bn_sketch_next_layer(sketch);
    sketch_sector(sketch, view, chosen, true);
}
