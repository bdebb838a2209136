/* Convex polygons in the XY plane, counter-clockwise seen from above. */
#pragma once

#include "base/arena.h"
#include "geom/line.h"

/* No stored polygon has more vertices, so code that reads them can use arrays on the stack. */
#define BN_POLYGON_MAX_POINTS 32

/* Empty if `count` is 0. The points are never changed, so polygons may share them. */
typedef struct BnPolygon {
    const BnVec2 *points;
    int count;
} BnPolygon;

typedef BN_LIST(BnPolygon) BnPolygons;

static inline BnSegment bn_polygon_edge(BnPolygon polygon, int index) {
    int next = (index + 1) * (index + 1 != polygon.count); /* a branch is often mispredicted */
    return (BnSegment){polygon.points[index], polygon.points[next]};
}

static inline BnRect bn_polygon_rect(BnPolygon polygon) {
    BnRect rect = BN_RECT_EMPTY;
    for (int i = 0; i < polygon.count; i++) rect = bn_rect_with(rect, polygon.points[i]);
    return rect;
}

/* The least and greatest value of a field over the polygon. */
static inline BnRange bn_polygon_range(BnPolygon polygon, BnField field) {
    if (bn_field_is_constant(field)) return (BnRange){field.base, field.base};
    BnRange range = BN_RANGE_EMPTY;
    for (int i = 0; i < polygon.count; i++) {
        double value = bn_field_at(field, polygon.points[i]);
        range = bn_range_hull(range, (BnRange){value, value});
    }
    return range;
}

double bn_polygon_area(BnPolygon polygon);

/* The mean of its corners. */
BnVec2 bn_polygon_centre(BnPolygon polygon);

/* The greatest signed distance from a point to the line of any edge. Negative inside. */
double bn_polygon_outside(BnPolygon polygon, BnVec2 point);

/* The polygon's nearest point, which is the point itself if that is inside. */
BnVec2 bn_polygon_nearest(BnPolygon polygon, BnVec2 point);

/* The part of a segment inside the polygon, or within `margin` of its edges' lines, as fractions of
 * its length. The segment must have some length. */
BnRange bn_polygon_crossing(BnPolygon polygon, BnSegment segment, double margin);

/* The shortest segment from one segment to another. */
BnSegment bn_segments_gap(BnSegment first, BnSegment second);

/* Whether it fits between two parallel lines this far apart. */
bool bn_polygon_is_thinner(BnPolygon polygon, double thickness);

/* Whether two fields agree to `tolerance` all over it. */
static inline bool bn_polygon_fields_agree(BnPolygon polygon, BnField a, BnField b,
                                           double tolerance) {
    if (isinf(a.base) || isinf(b.base)) return a.base == b.base;
    BnRange apart = bn_polygon_range(polygon, bn_field_sub(a, b));
    return apart.low >= -tolerance && apart.high <= tolerance;
}

BnPolygon bn_polygon_of_rect(BnRect rect, BnVec2 buffer[4]);

/* Clips to a half-plane. The result is empty, the polygon itself, or new points in `buffer`, which
 * must hold count + 1. No cut is made within `tolerance` of the outline. */
BnPolygon bn_polygon_clip(BnPolygon polygon, BnLine line, double tolerance, BnVec2 *buffer);

/* The part inside every half-plane. Unless that is empty, the convex parts that were cut off are
 * added to `rest`, which may be NULL. */
BnPolygon bn_polygon_carve(BnPolygon polygon, const BnLine *lines, int n_lines, double tolerance,
                           BnArena *arena, BnPolygons *rest);

/* Its first BN_POLYGON_MAX_POINTS vertices: as much of it as may be stored. */
static inline BnPolygon bn_polygon_first_part(BnPolygon polygon) {
    if (polygon.count > BN_POLYGON_MAX_POINTS) polygon.count = BN_POLYGON_MAX_POINTS;
    return polygon;
}

/* What bn_polygon_first_part leaves, which is usually nothing. It is written to `buffer`, which may
 * be the polygon's own points. */
BnPolygon bn_polygon_rest_after_part(BnPolygon polygon, BnVec2 *buffer);

/* Copies items of `size` bytes that each start with a polygon, and their points, into one
 * allocation, so that an arena which holds nothing else wastes no space. */
void *bn_polygons_pack(const void *items, int count, size_t size, BnArena *arena);

/* Returns the first part, and leaves the rest in `polygon`. Call it until that is empty. */
BnPolygon bn_polygon_take_part(BnPolygon *polygon, BnArena *arena);
