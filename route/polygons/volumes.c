/* A volume is sliced by eliminating the height from its planes (Fourier-Motzkin elimination). A
 * move is traced by clipping it to a slice that is grown by the body. */
#include "route/polygons/volumes.h"

BnFixtureVolumes bn_index_volumes(const BnFixtureVolume *volumes, int count, BnArena *arena) {
    BnRect *rects = BN_NEW(arena, BnRect, count);
    for (int i = 0; i < count; i++) rects[i] = bn_box_rect(volumes[i].bounds);
    return (BnFixtureVolumes){volumes, bn_index_build(rects, count, arena)};
}

static BnPolygon clip_to(BnPolygon outline, BnField excess, BnArena *scratch) {
    if (bn_field_is_constant(excess)) return excess.base <= 0 ? outline : (BnPolygon){0};
    BnLine line = bn_line_below_zero(excess);
    return bn_polygon_carve(outline, &line, 1, BN_TOL_CUT, scratch, NULL);
}

/* Clips an outline to where an upper face lies over each lower one. */
static BnPolygon clip_to_thickness(const BnFixtureVolume *volume, BnPolygon outline, BnPlane top,
                                   BnArena *scratch) {
    for (int i = 0; outline.count && i < volume->n_planes; i++) {
        BnPlane bottom = volume->planes[i];
        if (bottom.n.z > -BN_TOL_FLUSH_ANGLE) continue;
        BnField excess = {bn_along2(bn_scale2(bn_xy(bottom.n), top.n.z), bn_xy(top.n), -bottom.n.z),
                          top.d * bottom.n.z - bottom.d * top.n.z};
        outline = clip_to(outline, excess, scratch);
    }
    return outline;
}

static bool is_at_other_heights(const BnFixtureVolume *volume, BnPolygon outline, BnField surface,
                                BnRange heights) {
    BnRange own = bn_polygon_range(outline, surface);
    return own.low + heights.low > volume->bounds.high.z ||
           own.high + heights.high < volume->bounds.low.z;
}

/* An outline that `is_bounded` lies within the volume's bounds, and so inside its axial sides. */
static BnPolygon clip(const BnFixtureVolume *volume, BnPolygon outline, bool is_bounded,
                      BnField surface, BnRange heights, BnArena *scratch) {
    if (is_at_other_heights(volume, outline, surface, heights)) return (BnPolygon){0};
    for (int i = 0; outline.count && i < volume->n_planes; i++) {
        BnPlane plane = volume->planes[i];
        if (is_bounded && plane.n.z == 0 && plane.n.x * plane.n.y == 0) continue;
        BnField at = bn_field_plus(surface, plane.n.z > 0 ? heights.low : heights.high);
        outline = clip_to(outline, bn_plane_distance_on(plane, at), scratch);
        if (plane.n.z >= BN_TOL_FLUSH_ANGLE)
            outline = clip_to_thickness(volume, outline, plane, scratch);
    }
    return outline;
}

BnPolygon bn_volume_clip(const BnFixtureVolume *volume, BnPolygon outline, BnField surface,
                         BnRange heights, BnArena *scratch) {
    return clip(volume, outline, false, surface, heights, scratch);
}

BnPolygon bn_volume_slice(const BnFixtureVolume *volume, BnField surface, BnRange heights,
                          BnArena *scratch) {
    BnPolygon bounds = bn_polygon_of_rect(bn_box_rect(volume->bounds), BN_NEW(scratch, BnVec2, 4));
    return clip(volume, bounds, true, surface, heights, scratch);
}

BnPolygon bn_volume_top(const BnFixtureVolume *volume, const BnCell *cell, BnArena *scratch) {
    if (!cell->platform || !bn_rects_meet(cell->rect, bn_box_rect(volume->bounds)))
        return (BnPolygon){0};
    for (const BnPlane *plane = volume->planes; plane < volume->planes + volume->n_planes;
         plane++) {
        if (plane->n.z < BN_TOL_FLUSH_ANGLE) continue;
        BnField top = {bn_scale2(bn_xy(plane->n), -1 / plane->n.z), plane->d / plane->n.z};
        if (bn_polygon_fields_agree(cell->shape, top, cell->floor, BN_TOL_SEAM))
            return bn_volume_slice(volume, top, (BnRange){-BN_TOL_LIMIT, 0}, scratch);
    }
    return (BnPolygon){0};
}

int bn_outline_lines(BnPolygon outline, BnLine *lines) {
    int count = 0;
    for (int i = 0; i < outline.count; i++) {
        BnSegment edge = bn_polygon_edge(outline, i);
        if (!bn_within2(edge.a, edge.b, BN_TOL_SHARED))
            lines[count++] = bn_line_left_of(edge.a, edge.b);
    }
    if (count >= 3) return count;
    lines[0] = (BnLine){.d = -1}; /* it has no inside */
    return 1;
}

BnBox bn_trace_bounds(const BnTrace *trace) {
    BnBox feet = bn_box_with((BnBox){trace->from, trace->from}, trace->to);
    double radius = trace->body ? trace->body->radius : 0;
    return (BnBox){bn_add3(feet.low, (BnVec3){-radius, -radius, trace->heights.low}),
                   bn_add3(feet.high, (BnVec3){radius, radius, trace->heights.high})};
}

/* The part of the volume that is at the body's height as it passes. */
static BnPolygon slice_along(const BnFixtureVolume *volume, const BnTrace *trace, BnBox bounds,
                             BnArena *scratch) {
    BnRange heights = bn_range_grown((BnRange){bounds.low.z, bounds.high.z}, -BN_TOL_LIMIT);
    if (!bn_rects_meet(bn_box_rect(bounds), bn_box_rect(volume->bounds)) ||
        heights.low > volume->bounds.high.z || heights.high < volume->bounds.low.z)
        return (BnPolygon){0};
    BnPolygon slice = bn_volume_slice(volume, bn_field_constant(0), heights, scratch);
    BnVec2 way = bn_sub2(bn_xy(trace->to), bn_xy(trace->from));
    double rise = trace->to.z - trace->from.z;
    if (rise == 0 || bn_length2(way) <= BN_TOL_LIMIT) return slice;
    BnVec2 gradient = bn_scale2(way, rise / bn_dot2(way, way));
    BnField feet = {gradient, trace->from.z - bn_dot2(gradient, bn_xy(trace->from))};
    double slope = trace->body ? bn_body_extent(trace->body, gradient) : 0;
    return bn_volume_clip(volume, slice, feet, bn_range_grown(trace->heights, slope), scratch);
}

static BnRange where_over(BnPolygon outline, const BnTrace *trace) {
    BnLine lines[BN_BODY_MAX_LINES];
    int count = trace->body ? bn_body_minkowski_sum(trace->body, outline, 1, lines)
                            : bn_outline_lines(outline, lines);
    BnSegment way = {bn_xy(trace->from), bn_xy(trace->to)};
    return bn_segment_inside(way, lines, count, -BN_TOL_LIMIT);
}

BnRange bn_volume_trace(const BnFixtureVolume *volume, const BnTrace *trace, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    BnRange fractions = BN_RANGE_EMPTY;
    for (BnPolygon slice = slice_along(volume, trace, bn_trace_bounds(trace), scratch);
         slice.count;)
        fractions =
            bn_range_hull(fractions, where_over(bn_polygon_take_part(&slice, scratch), trace));
    bn_arena_rewind(scratch, mark);
    return fractions;
}
