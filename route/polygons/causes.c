/* An edge is open where it runs along the margin of an open barrier, or rounds one of its ends.
 * That is found on the finished polygons, so their shapes do not depend on it, nor it on the cells.
 */
#include "route/polygons/causes.h"

#include "geom/ranges.h"

/* u. A shorter part of an edge gets no cause of its own. */
#define MIN_PART (2 * BN_TOL_CORNER)

/* Fractions of a margin: how far beyond it the middle of a coarse corner's edge can lie, and how
 * far a straight edge can run on into such a corner. */
#define MAX_BULGE 0.09
#define MAX_OVERRUN 0.45

const BnBoundaryCause bn_no_causes[BN_POLYGON_MAX_POINTS] = {{0}};

BnCauseFinder bn_cause_finder(const BnBody *body, BnOpenBarriers barriers, BnArena *arena) {
    BnRect *rects = BN_NEW(arena, BnRect, barriers.count);
    for (int i = 0; i < barriers.count; i++)
        rects[i] = bn_rect_grown(bn_segment_rect(barriers.at[i].segment),
                                 barriers.at[i].margin * body->radius * (1 + MAX_BULGE) + MIN_PART);
    return (BnCauseFinder){body, barriers.at, bn_index_build(rects, barriers.count, arena), arena};
}

static BnRange where_box_touches(const BnBody *body, const BnOpenBarrier *barrier, BnSegment edge) {
    BnLine lines[2 + 4];
    BnPolygon both = {(BnVec2[]){barrier->segment.a, barrier->segment.b}, 2};
    int count = bn_body_minkowski_sum(body, both, barrier->margin, lines);
    return bn_segment_inside(edge, lines, count, BN_TOL_EDGE);
}

static BnRange where_disc_touches(const BnBody *body, const BnOpenBarrier *barrier,
                                  BnSegment edge) {
    BnSegment segment = barrier->segment;
    double margin = barrier->margin * body->radius;
    BnLine line = bn_line_left_of(edge.a, edge.b);
    double first = bn_line_distance(line, segment.a), last = bn_line_distance(line, segment.b);
    if (bn_max(fabs(first - margin), fabs(last - margin)) <= BN_TOL_CORNER) {
        BnVec2 along = bn_sub2(edge.b, edge.a);
        double square = bn_dot2(along, along);
        return bn_range_between(bn_dot2(along, bn_sub2(segment.a, edge.a)) / square,
                                bn_dot2(along, bn_sub2(segment.b, edge.a)) / square);
    }
    BnVec2 middle = bn_segment_at(edge, 0.5);
    return bn_within2(bn_segment_nearest(segment, middle), middle,
                      margin * (1 + MAX_BULGE) + BN_TOL_EDGE)
               ? (BnRange){0, 1}
               : BN_RANGE_EMPTY;
}

/* Leaves the parts of an edge that are not open in `closed`, and returns the cause of the rest. */
static BnBoundaryCause find_closed_parts(const BnCauseFinder *finder, BnSegment edge,
                                         BnRanges *closed) {
    const BnBody *body = finder->body;
    BnBoundaryCause cause = {0};
    bn_ranges_start(closed, (BnRange){0, 1}, finder->arena);
    if (bn_within2(edge.a, edge.b, BN_TOL_SHARED)) return cause;
    BN_INDEX_EACH (i, &finder->index, bn_segment_rect(edge)) {
        const BnOpenBarrier *barrier = &finder->barriers[i];
        BnRange part =
            bn_range_common((BnRange){0, 1}, body->box ? where_box_touches(body, barrier, edge)
                                                       : where_disc_touches(body, barrier, edge));
        if (bn_range_is_empty(part) ||
            (bn_range_size(part) < 0.5 && bn_range_size(part) * bn_segment_length(edge) < MIN_PART))
            continue;
        bn_ranges_remove(closed, part, finder->arena);
        double setback = barrier->margin * bn_body_extent(body, bn_segment_inward(edge));
        cause = (BnBoundaryCause){(float)bn_max(setback, cause.setback), true};
    }
    return cause;
}

typedef struct Divided {
    BnVec2 points[BN_POLYGON_MAX_POINTS];
    BnBoundaryCause causes[BN_POLYGON_MAX_POINTS];
    int count, n_spare; /* vertices: so far, and that may yet be added */
} Divided;

static void add_vertex(Divided *divided, BnVec2 at, BnBoundaryCause cause) {
    divided->points[divided->count] = at;
    divided->causes[divided->count++] = cause;
}

/* Takes a part out of the open edge that was added last. With no vertex to spare, it stays open. */
static void close_part(Divided *divided, BnSegment edge, BnRange part, BnBoundaryCause open) {
    int n_added = (part.low > 0) + (part.high < 1);
    if (n_added > divided->n_spare) return;
    divided->n_spare -= n_added;
    if (part.low > 0)
        add_vertex(divided, bn_segment_at(edge, part.low), (BnBoundaryCause){0});
    else
        divided->causes[divided->count - 1] = (BnBoundaryCause){0};
    if (part.high < 1) add_vertex(divided, bn_segment_at(edge, part.high), open);
}

const BnBoundaryCause *bn_find_causes(const BnCauseFinder *finder, BnPolygon *shape) {
    if (!finder->index.count || !bn_index_meets(&finder->index, bn_polygon_rect(*shape)))
        return bn_no_causes;
    Divided divided;
    divided.count = 0;
    divided.n_spare = BN_POLYGON_MAX_POINTS - shape->count;
    BnRanges closed = {(BnRange[8]){{0}}, 0, 8};
    for (int i = 0; i < shape->count; i++) {
        BnSegment edge = bn_polygon_edge(*shape, i);
        BnBoundaryCause cause = find_closed_parts(finder, edge, &closed);
        add_vertex(&divided, edge.a, cause);
        bn_ranges_sort(&closed);
        for (const BnRange *part = closed.at; cause.open && part < closed.at + closed.count;
             part++) {
            bool may_overrun = !finder->body->box && (part->low <= 0 || part->high >= 1);
            if (bn_range_size(*part) * bn_segment_length(edge) >
                MIN_PART + may_overrun * MAX_OVERRUN * cause.setback)
                close_part(&divided, edge, *part, cause);
        }
    }
    *shape = (BnPolygon){BN_COPY(finder->arena, divided.points, divided.count), divided.count};
    return BN_COPY(finder->arena, divided.causes, divided.count);
}
