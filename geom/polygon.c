/* Measures convex polygons, and cuts them by half-planes with Sutherland-Hodgman clipping. */
#include "geom/polygon.h"

#include <stdint.h>

#include "base/work.h"

double bn_polygon_area(BnPolygon polygon) {
    double twice = 0;
    for (int i = 2; i < polygon.count; i++)
        twice += bn_cross2(bn_sub2(polygon.points[i - 1], polygon.points[0]),
                           bn_sub2(polygon.points[i], polygon.points[0]));
    return twice / 2;
}

BnVec2 bn_polygon_centre(BnPolygon polygon) {
    BnVec2 sum = {0, 0};
    for (int i = 0; i < polygon.count; i++) sum = bn_add2(sum, polygon.points[i]);
    return bn_scale2(sum, 1.0 / polygon.count);
}

double bn_polygon_outside(BnPolygon polygon, BnVec2 point) {
    double most = -INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        BnSegment edge = bn_polygon_edge(polygon, i);
        most = bn_max(most, bn_line_distance(bn_line_left_of(edge.a, edge.b), point));
    }
    return most;
}

BnVec2 bn_polygon_nearest(BnPolygon polygon, BnVec2 point) {
    bool inside = true;
    BnVec2 nearest = point;
    double least = INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        BnSegment edge = bn_polygon_edge(polygon, i);
        BnVec2 on_edge = bn_segment_nearest(edge, point), apart = bn_sub2(on_edge, point);
        inside &= bn_cross2(bn_sub2(edge.b, edge.a), bn_sub2(point, edge.a)) >= 0;
        if (bn_dot2(apart, apart) >= least) continue;
        least = bn_dot2(apart, apart);
        nearest = on_edge;
    }
    return inside ? point : nearest;
}

BnRange bn_polygon_crossing(BnPolygon polygon, BnSegment segment, double margin) {
    BnRange fractions = {0, 1};
    for (int i = 0; i < polygon.count && !bn_range_is_empty(fractions); i++) {
        BnSegment edge = bn_polygon_edge(polygon, i);
        BnLine line = bn_line_left_of(edge.a, edge.b);
        fractions = bn_range_common(fractions, bn_segment_inside(segment, &line, 1, margin));
    }
    return fractions;
}

BnSegment bn_segments_gap(BnSegment first, BnSegment second) {
    BnVec2 u = bn_sub2(first.b, first.a), v = bn_sub2(second.b, second.a);
    double a = bn_cross2(v, bn_sub2(first.a, second.a)),
           b = bn_cross2(v, bn_sub2(first.b, second.a));
    double c = bn_cross2(u, bn_sub2(second.a, first.a)),
           d = bn_cross2(u, bn_sub2(second.b, first.a));
    if (a * b < 0 && c * d < 0) {
        BnVec2 at = bn_segment_at(first, a / (a - b));
        return (BnSegment){at, at};
    }
    const BnSegment gaps[] = {{first.a, bn_segment_nearest(second, first.a)},
                              {first.b, bn_segment_nearest(second, first.b)},
                              {bn_segment_nearest(first, second.a), second.a},
                              {bn_segment_nearest(first, second.b), second.b}};
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        BnVec2 apart = bn_sub2(gaps[i].b, gaps[i].a);
        if (bn_dot2(apart, apart) >= least) continue;
        least = bn_dot2(apart, apart);
        best = i;
    }
    return gaps[best];
}

/* The range of signed distances from a line to the vertices. The polygon must not be empty. */
static inline BnRange distances(BnPolygon polygon, BnLine line) {
    /* Unrolled, since few have more than four vertices and a loop's end is often mispredicted. */
    const BnVec2 *points = polygon.points;
    BnRange range = bn_range_hull(
        bn_range_between(bn_dot2(line.n, points[0]), bn_dot2(line.n, points[1])),
        bn_range_between(bn_dot2(line.n, points[2]), bn_dot2(line.n, points[polygon.count - 1])));
    for (int i = 3; i < polygon.count - 1; i++) {
        double along = bn_dot2(line.n, points[i]);
        range = bn_range_hull(range, (BnRange){along, along});
    }
    return (BnRange){range.low - line.d, range.high - line.d};
}

bool bn_polygon_is_thinner(BnPolygon polygon, double thickness) {
    BnRect rect = bn_polygon_rect(polygon);
    double longest = rect.high.x - rect.low.x + rect.high.y - rect.low.y;
    if (bn_polygon_area(polygon) > thickness * longest) return false;
    for (int i = 0; i < polygon.count; i++) {
        BnSegment edge = bn_polygon_edge(polygon, i);
        if (distances(polygon, bn_line_left_of(edge.a, edge.b)).low > -thickness) return true;
    }
    return false;
}

BnPolygon bn_polygon_of_rect(BnRect rect, BnVec2 buffer[4]) {
    buffer[0] = rect.low;
    buffer[1] = (BnVec2){rect.high.x, rect.low.y};
    buffer[2] = rect.high;
    buffer[3] = (BnVec2){rect.low.x, rect.high.y};
    return (BnPolygon){buffer, 4};
}

/* Where an edge crosses a line. Both sides of a cut get the same bits, and a cut along an axis
 * lands on it exactly. */
static BnVec2 crossing(BnVec2 a, BnVec2 b, double at_a, double at_b, BnLine line) {
    BnVec2 point = bn_mix2(a, b, at_a / (at_a - at_b));
    if (line.n.y == 0) point.x = line.d * line.n.x;
    if (line.n.x == 0) point.y = line.d * line.n.y;
    return point;
}

static BnPolygon cut(BnPolygon polygon, BnLine line, double tolerance, BnVec2 *buffer) {
    int count = 0;
    BnVec2 before = polygon.points[polygon.count - 1];
    double at_before = bn_line_distance(line, before);
    for (int i = 0; i < polygon.count; i++) {
        BnVec2 point = polygon.points[i];
        double at = bn_line_distance(line, point);
        bool crosses = (at > tolerance && at_before < -tolerance) ||
                       (at < -tolerance && at_before > tolerance);
        /* An outline that rounding has dented could cross more than twice. */
        if (crosses && count <= polygon.count)
            buffer[count++] = crossing(before, point, at_before, at, line);
        if (at <= tolerance && count <= polygon.count) buffer[count++] = point;
        before = point;
        at_before = at;
    }
    return (BnPolygon){buffer, count < 3 ? 0 : count};
}

BnPolygon bn_polygon_clip(BnPolygon polygon, BnLine line, double tolerance, BnVec2 *buffer) {
    if (!polygon.count) return polygon;
    BnRange range = distances(polygon, line);
    /* A sliver along the line goes to one side of it, never to both. */
    if (range.high <= tolerance && range.low + range.high < 0) return polygon;
    if (range.low >= -tolerance) return (BnPolygon){0};
    return cut(polygon, line, bn_min(tolerance, BN_TOL_CUT), buffer);
}

/* Both sides of a line in one pass, each as `cut` gives it. Returns the inside. Every point is
 * written to both and counted only where it belongs, which avoids mispredicted branches. */
static BnPolygon split(BnPolygon polygon, BnLine line, BnArena *arena, BnPolygon *outside) {
    int capacity = polygon.count + 1, n_in = 0, n_out = 0;
    BnVec2 *in = BN_NEW(arena, BnVec2, 2 * (capacity + 1)), *out = in + capacity + 1;
    BnVec2 before = polygon.points[polygon.count - 1];
    double at_before = bn_line_distance(line, before);
    int side_before = (at_before > BN_TOL_CUT) - (at_before < -BN_TOL_CUT);
    for (int i = 0; i < polygon.count; i++) {
        BnVec2 point = polygon.points[i];
        double at = bn_line_distance(line, point);
        int side = (at > BN_TOL_CUT) - (at < -BN_TOL_CUT);
        if (side * side_before < 0) {
            in[n_in] = out[n_out] = crossing(before, point, at_before, at, line);
            n_in += n_in < capacity;
            n_out += n_out < capacity;
        }
        in[n_in] = out[n_out] = point;
        n_in += (side <= 0) & (n_in < capacity);
        n_out += (side >= 0) & (n_out < capacity);
        before = point;
        at_before = at;
        side_before = side;
    }
    *outside = (BnPolygon){out, n_out < 3 ? 0 : n_out};
    return (BnPolygon){in, n_in < 3 ? 0 : n_in};
}

/* How many lines bn_polygon_carve has a bit for. */
enum { MASK_BITS = 63 };

/* The first line at or after this one that has no bit in `clear`. */
static inline int next_cutting_line(uint64_t clear, int line) {
    return line < MASK_BITS ? line + __builtin_ctzll(~(clear >> line)) : line;
}

BnPolygon bn_polygon_carve(BnPolygon polygon, const BnLine *lines, int n_lines, double tolerance,
                           BnArena *arena, BnPolygons *rest) {
    bn_spend_ticks(8);
    if (!polygon.count) return polygon;
    uint64_t clear = 0; /* a bit for each line that has the whole polygon inside */
    bool whole = true;
    for (int i = 0; i < n_lines; i++) {
        BnRange range = distances(polygon, lines[i]);
        if ((range.low >= -tolerance) & (range.low + range.high >= 0)) return (BnPolygon){0};
        whole &= range.high <= tolerance;
        if (i < MASK_BITS) clear |= (uint64_t)(range.high <= 0) << i;
    }
    if (whole) return polygon;
    int n_rest = rest ? rest->count : 0;
    for (int i = next_cutting_line(clear, 0); i < n_lines && polygon.count;
         i = next_cutting_line(clear, i + 1)) {
        BnRange range = distances(polygon, lines[i]);
        if (range.high <= tolerance && range.low + range.high < 0) continue;
        if (range.low >= -tolerance) {
            polygon.count = 0;
            break;
        }
        BnPolygon outside;
        polygon = split(polygon, lines[i], arena, &outside);
        if (rest && outside.count) BN_PUSH(arena, *rest, outside);
    }
    if (rest && !polygon.count) rest->count = n_rest;
    return polygon;
}

BnPolygon bn_polygon_rest_after_part(BnPolygon polygon, BnVec2 *buffer) {
    if (polygon.count <= BN_POLYGON_MAX_POINTS) return (BnPolygon){0};
    int last = BN_POLYGON_MAX_POINTS - 1, left = polygon.count - last;
    buffer[0] = polygon.points[0];
    memmove(buffer + 1, polygon.points + last, (size_t)left * sizeof *buffer);
    return (BnPolygon){buffer, left + 1};
}

BnPolygon bn_polygon_take_part(BnPolygon *polygon, BnArena *arena) {
    BnPolygon whole = *polygon;
    *polygon = whole.count > BN_POLYGON_MAX_POINTS
                   ? bn_polygon_rest_after_part(whole, BN_NEW(arena, BnVec2, whole.count))
                   : (BnPolygon){0};
    return bn_polygon_first_part(whole);
}

void *bn_polygons_pack(const void *items, int count, size_t size, BnArena *arena) {
    size_t whole = (size_t)count * size, n_points = 0;
    for (size_t at = 0; at < whole; at += size)
        n_points += (size_t)((const BnPolygon *)((const char *)items + at))->count;
    char *kept = bn_arena_alloc(arena, whole + n_points * sizeof(BnVec2));
    if (count) memcpy(kept, items, whole);
    BnVec2 *next = (BnVec2 *)(kept + whole);
    for (size_t at = 0; at < whole; at += size) {
        BnPolygon *polygon = (BnPolygon *)(kept + at);
        polygon->points = memcpy(next, polygon->points, (size_t)polygon->count * sizeof *next);
        next += polygon->count;
    }
    return kept;
}
