/* Halves each cell until a part is small or lies within one band. A small part that a border
 * crosses is cut into triangles, over which time is taken to be linear. */
#include "play/questions/time_bands.h"

#include "play/questions/banding.h"
#include "play/questions/time_field.h"
#include "play/search/timing.h"

/* u. The size of a small part. */
#define SMALL 48.0

/* Halving adds at most the four sides of a rectangle. */
enum { MAX_TIME_BANDS = 10, MAX_CORNERS = 2 * BN_POLYGON_MAX_POINTS };

typedef struct Cutter {
    BnBanding banding;
    const BnView *view;
    const BnTimeField *field;
    double interval; /* s */
    int n_bands;
    BnUsableCell cell;
} Cutter;

/* 1, 2, 5, 10, 20 ... */
static double interval_for(double longest) {
    double interval = 1;
    for (int i = 0; interval * MAX_TIME_BANDS < longest; i++) interval *= i % 3 == 1 ? 2.5 : 2;
    return interval;
}

static int band_of(const Cutter *cutter, double seconds) {
    return (int)bn_clamp(seconds / cutter->interval, 0, cutter->n_bands - 1);
}

static double seconds_at(const Cutter *cutter, BnVec2 point) {
    return bn_seconds_to(cutter->field, bn_cell_location(cutter->view, &cutter->cell, point));
}

static void cut_triangle(Cutter *cutter, const BnVec2 corners[3], BnVec3 seconds) {
    BnVec2 first = bn_sub2(corners[1], corners[0]), second = bn_sub2(corners[2], corners[0]);
    double twice_area = bn_cross2(first, second);
    if (twice_area < BN_TOL_LIMIT) return;
    BnVec2 gradient = bn_scale2(bn_left2(bn_sub2(bn_scale2(first, seconds.z - seconds.x),
                                                 bn_scale2(second, seconds.y - seconds.x))),
                                1 / twice_area);
    BnField time = {gradient, seconds.x - bn_dot2(gradient, corners[0])};
    BnPolygon whole = {corners, 3};
    BnRange range = bn_polygon_range(whole, time);
    int low = band_of(cutter, range.low), high = band_of(cutter, range.high);
    for (int band = low; band <= high; band++) {
        BnVec2 buffers[2][5];
        BnPolygon part = whole;
        BnLine from = bn_line_below_zero(bn_field_plus(time, -band * cutter->interval)),
               to = bn_line_below_zero(bn_field_plus(time, -(band + 1) * cutter->interval));
        if (band > low) part = bn_polygon_clip(part, bn_line_flipped(from), BN_TOL_CUT, buffers[0]);
        if (band < high && part.count) part = bn_polygon_clip(part, to, BN_TOL_CUT, buffers[1]);
        bn_add_band_piece(&cutter->banding, part, cutter->cell.floor, band);
    }
}

static void cut_small_part(Cutter *cutter, BnPolygon shape, double at_centre) {
    double seconds[MAX_CORNERS] = {0};
    bool is_in_one = true;
    for (int i = 0; i < shape.count; i++) {
        seconds[i] = seconds_at(cutter, shape.points[i]);
        if (isinf(seconds[i])) seconds[i] = at_centre;
        is_in_one &= band_of(cutter, seconds[i]) == band_of(cutter, seconds[0]);
    }
    if (is_in_one)
        bn_add_band_piece(&cutter->banding, shape, cutter->cell.floor, band_of(cutter, seconds[0]));
    for (int i = 2; !is_in_one && i < shape.count; i++)
        cut_triangle(cutter, (BnVec2[]){shape.points[0], shape.points[i - 1], shape.points[i]},
                     (BnVec3){seconds[0], seconds[i - 1], seconds[i]});
}

/* False if some of it is not reached. */
static bool cut(Cutter *cutter, BnPolygon shape) {
    if (!shape.count) return true;
    BnRect rect = bn_polygon_rect(shape);
    BnVec2 span = bn_sub2(rect.high, rect.low), middle = bn_mix2(rect.low, rect.high, 0.5);
    BnLocation centre = bn_cell_location(cutter->view, &cutter->cell, bn_polygon_centre(shape));
    double seconds = bn_seconds_to(cutter->field, centre);
    if (isinf(seconds)) return false;
    const BnNavPolygon *polygon = bn_navmesh_polygon(cutter->view->navmesh, centre.polygon);
    double spread =
        bn_length2(span) * bn_pace(&cutter->view->profile, polygon->crouched, polygon->water);
    if (band_of(cutter, seconds - spread) == band_of(cutter, seconds + spread)) {
        bn_add_band_piece(&cutter->banding, shape, cutter->cell.floor, band_of(cutter, seconds));
        return true;
    }
    if (bn_max(span.x, span.y) <= SMALL) {
        cut_small_part(cutter, shape, seconds);
        return true;
    }
    BnLine line = span.x > span.y ? (BnLine){{1, 0}, middle.x} : (BnLine){{0, 1}, middle.y};
    BnVec2 buffer[MAX_CORNERS];
    bool is_reached = cut(cutter, bn_polygon_clip(shape, line, BN_TOL_CUT, buffer));
    return cut(cutter, bn_polygon_clip(shape, bn_line_flipped(line), BN_TOL_CUT, buffer)) &&
           is_reached;
}

const BnBands *bn_time_bands(const BnPlayer *player, BnVec3 from) {
    BnPlayContext *context = player->context;
    const BnView *view = bn_player_view(player, NULL);
    Cutter cutter = {{.context = context}, .view = view};
    BnLocation origin = bn_view_land(view, from);
    if (origin.polygon < 0) return bn_finish_bands(&cutter.banding, view);
    BnArenaMark mark = bn_arena_mark(&context->scratch);
    cutter.field = bn_time_field_new(player->level, view, origin, &context->scratch);
    double longest = bn_longest_seconds(cutter.field);
    cutter.interval = interval_for(longest);
    cutter.n_bands = MAX((int)ceil(longest / cutter.interval), 1);
    for (int i = 0; i < view->navmesh->agent->space->n_cells; i++)
        if (bn_usable_cell(view, i, &cutter.cell) && cut(&cutter, cutter.cell.shape))
            bn_note_taken(&cutter.banding, cutter.cell.shape, cutter.cell.floor);
    bn_arena_rewind(&context->scratch, mark);
    for (int i = 0; i < cutter.n_bands; i++)
        bn_end_band(&cutter.banding, bn_say(context, "%.0f to %.0f s", i * cutter.interval,
                                            (i + 1) * cutter.interval));
    return bn_finish_bands(&cutter.banding, view);
}
