/* Finds narrow gaps between each barrier's corners and the barriers near them, cuts the cells along
 * those gaps, connects the parts, and rates each portal edge. */
#include "route/diagnose/bottleneck_graph.h"

#include "route/agent/nearby.h"
#include "route/diagnose/relaxed_cells.h"

/* In half widths of the body. The two sides of a gap that is too narrow are at most this far apart.
 */
#define WHOLE_WIDTH 2.0

typedef BN_LIST(BnBottleneck) NarrowGaps;

typedef struct Builder {
    const BnAgentSpace *agent;
    BnRelaxedCells relaxed;
    BnBottleneckGraph *graph;
    NarrowGaps *narrow_gaps; /* for each cell */
    BnArena *arena, *scratch;
    double *lowest_around; /* for each cell: the lowest ceiling near it; NAN until asked for */
} Builder;

static BnViolation violation_of(const Builder *builder, const BnNearbyBarrier *nearby) {
    int cell = nearby->from->cell;
    return builder->relaxed
        .barrier_violations[cell][nearby->barrier -
                                  bn_agent_cell(&builder->relaxed.level, cell)->barriers.at];
}

/* A gap counts only if no barrier that is as hard to cross intrudes into it, since that would make
 * a narrower gap. */
static bool is_free(const Builder *builder, const BnNearbyBarriers *nearby, BnSegment gap,
                    double size, double ratio, double margin) {
    BnVec2 middle = bn_segment_at(gap, 0.5), touch;
    BnRect near = bn_rect_grown((BnRect){middle, middle}, size / 2);
    for (const BnNearbyBarrier *other = nearby->at; other < nearby->at + nearby->count; other++)
        if (other->barrier->margin >= margin &&
            bn_rects_meet(near, bn_segment_rect(other->barrier->segment)) &&
            violation_of(builder, other).ratio >= ratio &&
            bn_dot2(other->barrier->inward, bn_sub2(middle, other->barrier->segment.a)) > 0 &&
            bn_body_distance(&builder->agent->body, middle, other->barrier->segment, &touch) <
                size / 2 - BN_TOL_EDGE)
            return false;
    return true;
}

static bool is_known(const NarrowGaps *narrow_gaps, BnBottleneck narrow_gap) {
    for (const BnBottleneck *known = narrow_gaps->at; known < narrow_gaps->at + narrow_gaps->count;
         known++)
        for (int flip = 0;
             flip < 2 && known->violation.ratio >= narrow_gap.violation.ratio - BN_TOL_STRAIGHT;
             flip++)
            if (bn_within2(known->gap.a, flip ? narrow_gap.gap.b : narrow_gap.gap.a,
                           BN_TOL_SHARED) &&
                bn_within2(known->gap.b, flip ? narrow_gap.gap.a : narrow_gap.gap.b, BN_TOL_SHARED))
                return true;
    return false;
}

static bool lies_aside(BnPolygon shape, BnLine line) {
    BnRange aside = bn_polygon_range(shape, (BnField){line.n, -line.d});
    return aside.low > BN_TOL_CORNER || aside.high < -BN_TOL_CORNER;
}

static void put_narrow_gap(const Builder *builder, const BnNearbyCells *cells,
                           BnBottleneck narrow_gap) {
    BnRect rect = bn_rect_grown(bn_segment_rect(narrow_gap.gap), BN_TOL_CORNER);
    BnLine line = bn_line_left_of(narrow_gap.gap.a, narrow_gap.gap.b);
    for (const BnNearbyCell *near = cells->at; near < cells->at + cells->count; near++) {
        BnPolygon shape = bn_agent_cell(&builder->relaxed.all, near->cell)->usable;
        if (shape.count && !lies_aside(shape, line) &&
            bn_rects_meet(rect, bn_polygon_rect(shape)) &&
            !bn_range_is_empty(bn_polygon_crossing(shape, narrow_gap.gap, BN_TOL_CORNER)) &&
            !is_known(&builder->narrow_gaps[near->cell], narrow_gap))
            BN_PUSH(builder->arena, builder->narrow_gaps[near->cell], narrow_gap);
    }
}

static void add_narrow_gaps_from(const Builder *builder, const BnNearbyCells *cells,
                                 const BnNearbyBarriers *nearby, const BnNearbyBarrier *own,
                                 BnVec2 corner) {
    const BnAgentSpace *agent = builder->agent;
    BnRect near = bn_rect_grown((BnRect){corner, corner}, agent->profile.width);
    for (const BnNearbyBarrier *other = nearby->at; other < nearby->at + nearby->count; other++) {
        const BnBarrier *far = other->barrier;
        if (own->barrier->margin + far->margin == 0 ||
            !bn_rects_meet(near, bn_segment_rect(far->segment)) ||
            bn_dot2(far->inward, bn_sub2(corner, far->segment.a)) < -BN_TOL_EDGE)
            continue;
        BnBottleneck narrow_gap = {.gap.a = corner};
        double size = bn_body_distance(&agent->body, corner, far->segment, &narrow_gap.gap.b);
        narrow_gap.violation =
            bn_violation_below(BN_REASON_NARROW, size,
                               (own->barrier->margin + far->margin) * agent->profile.width / 2);
        if (!narrow_gap.violation.reason || size <= BN_TOL_CORNER) continue;
        /* Crossing the barrier on either side may be a smaller violation than squeezing between
         * them. */
        const BnViolation sides[] = {violation_of(builder, own), violation_of(builder, other)};
        for (int i = 0; i < 2; i++)
            if (sides[i].ratio < narrow_gap.violation.ratio) narrow_gap.violation = sides[i];
        if (is_free(builder, nearby, narrow_gap.gap, size, bn_min(sides[0].ratio, sides[1].ratio),
                    bn_max(own->barrier->margin, far->margin)))
            put_narrow_gap(builder, cells, narrow_gap);
    }
}

static bool is_from(const BnNearbyBarrier *nearby, const void *near) {
    return nearby->from == near;
}

/* Finds the narrow gaps that start at a corner of this cell, and adds each to all cells that it
 * crosses. */
static void find_narrow_gaps(const Builder *builder, int cell) {
    const BnAgentSpace *agent = builder->agent;
    if (!bn_agent_cell(&builder->relaxed.level, cell)->barriers.count) return;
    BnNearbyCells cells = bn_find_nearby_cells(&agent->body, WHOLE_WIDTH, cell,
                                               bn_agent_cell(&builder->relaxed.all, cell)->usable,
                                               &builder->relaxed.level, builder->scratch);
    BnNearbyBarriers nearby = bn_find_nearby_barriers(&agent->body, WHOLE_WIDTH / 2, &cells,
                                                      agent->max_gap, builder->scratch);
    bn_find_exposed_ends(&nearby, is_from, cells.at, builder->scratch);
    nearby = bn_barriers_distinct(&nearby, builder->scratch);
    for (const BnNearbyBarrier *own = nearby.at;
         own < nearby.at + nearby.count && own->from == cells.at; own++) {
        /* A wall may go straight on as a barrier that is easier to cross, which hides its end. So
         * every last point is tried, exposed or not. */
        add_narrow_gaps_from(builder, &cells, &nearby, own, own->barrier->segment.b);
        if (own->first_exposed)
            add_narrow_gaps_from(builder, &cells, &nearby, own, own->barrier->segment.a);
    }
}

static void cut_cell(const Builder *builder, int cell) {
    BnPartGraph *adjacency = &builder->graph->adjacency;
    BnPolygon shape = bn_agent_cell(&builder->relaxed.all, cell)->usable;
    BnPolygons parts = {0};
    BN_PUSH(builder->scratch, parts, shape);
    for (const BnBottleneck *narrow_gap = builder->narrow_gaps[cell].at;
         narrow_gap < builder->narrow_gaps[cell].at + builder->narrow_gaps[cell].count;
         narrow_gap++) {
        BnLine line = bn_line_left_of(narrow_gap->gap.a, narrow_gap->gap.b);
        for (int i = 0, count = parts.count; i < count; i++) {
            /* A sliver along the wall, just past the gap's end, would be a way round it. */
            double margin = bn_polygon_is_thinner(parts.at[i], BN_TOL_CORNER) ? BN_TOL_CORNER : 0;
            if (bn_range_is_empty(bn_polygon_crossing(parts.at[i], narrow_gap->gap, margin)))
                continue;
            BnPolygon left =
                bn_polygon_carve(parts.at[i], &line, 1, BN_TOL_SHARED, builder->scratch, &parts);
            if (left.count) parts.at[i] = left;
        }
    }
    for (int i = 0; i < parts.count; i++) {
        BN_PUSH(builder->arena, adjacency->shapes,
                (BnPolygon){BN_COPY(builder->arena, parts.at[i].points, parts.at[i].count),
                            parts.at[i].count});
        BN_PUSH(builder->arena, adjacency->cells, cell);
    }
}

static double lowest_around(const Builder *builder, int cell) {
    const BnAgentSpace *agent = builder->agent;
    double *lowest = &builder->lowest_around[cell];
    if (!isnan(*lowest)) return *lowest;
    BnArenaMark mark = bn_arena_mark(builder->scratch);
    BnNearbyCells cells = bn_find_nearby_cells(&agent->body, WHOLE_WIDTH, cell,
                                               bn_space_cell(agent->space, cell)->shape,
                                               &agent->cells, builder->scratch);
    *lowest = INFINITY;
    for (int i = 0; i < cells.count; i++) {
        const BnCell *near = bn_space_cell(agent->space, cells.at[i].cell);
        *lowest = bn_min(*lowest, bn_polygon_range(near->shape, near->ceiling).low);
    }
    bn_arena_rewind(builder->scratch, mark);
    return *lowest;
}

/* The violation of headroom between the higher floor at a portal edge and the lowest ceiling over a
 * body that rests on it. */
static BnViolation low_clearance_at(const Builder *builder, const BnPartEdge *portal) {
    const BnAgentSpace *agent = builder->agent;
    int index = builder->graph->adjacency.cells.at[portal->from];
    const BnCell *near = bn_space_cell(agent->space, index),
                 *far =
                     bn_space_cell(agent->space, bn_crossing_to(&agent->cells, portal->crossing));
    BnVec2 at = bn_segment_at(portal->segment, 0.5);
    double low = bn_field_at(near->floor, at), high = bn_field_at(far->floor, at);
    double slope_loss = bn_body_extent(&agent->body, near->floor.gradient) +
                        bn_body_extent(&agent->body, near->ceiling.gradient);
    BnViolation violation = bn_violation_below(
        BN_REASON_LOW, bn_field_at(near->ceiling, at) - low - slope_loss, agent->min_height);
    if (bn_at_most(fabs(high - low), 0) || !bn_at_most(fabs(high - low), agent->profile.step))
        return violation;
    int lower = low < high ? index : bn_crossing_to(&agent->cells, portal->crossing);
    if (!bn_part_edge_has_crack(portal) &&
        lowest_around(builder, lower) - bn_max(low, high) >= agent->min_height)
        return violation;
    BnArenaMark mark = bn_arena_mark(builder->scratch);
    BnVec2 corners[4];
    BnPolygon square = bn_polygon_of_rect(bn_rect_grown((BnRect){at, at}, BN_TOL_CORNER), corners);
    BnNearbyCells cells = bn_find_nearby_cells(&agent->body, WHOLE_WIDTH, lower, square,
                                               &agent->cells, builder->scratch);
    for (int i = 0; i < cells.count; i++) {
        const BnCell *cell = bn_space_cell(agent->space, cells.at[i].cell);
        double ceiling = bn_field_at(cell->ceiling, bn_polygon_nearest(cell->shape, at));
        violation = bn_worse_violation(
            violation,
            bn_violation_below(BN_REASON_LOW, ceiling - bn_max(low, high), agent->min_height));
    }
    bn_arena_rewind(builder->scratch, mark);
    return violation;
}

static BnBottleneck bottleneck_of(const Builder *builder, const BnPartEdge *portal) {
    int cell = builder->graph->adjacency.cells.at[portal->from];
    /* No gap is measured across a sliver, and any real way has a longer portal beside it. */
    if (bn_within2(portal->segment.a, portal->segment.b, 2 * BN_TOL_CORNER))
        return (BnBottleneck){.violation = BN_SOLID_VIOLATION};
    BnBottleneck bottleneck = {.violation = BN_NO_VIOLATION};
    if (portal->crossing) {
        BnRange part = {bn_segment_fraction(portal->crossing->near, portal->segment.a),
                        bn_segment_fraction(portal->crossing->near, portal->segment.b)};
        bottleneck.violation =
            bn_crossing_violation(builder->agent, cell, portal->crossing, part, true);
        if (!bottleneck.violation.reason) bottleneck.violation = low_clearance_at(builder, portal);
    }
    BnVec2 middle = bn_segment_at(portal->segment, 0.5);
    for (const BnBottleneck *narrow_gap = builder->narrow_gaps[cell].at;
         narrow_gap < builder->narrow_gaps[cell].at + builder->narrow_gaps[cell].count;
         narrow_gap++) {
        if (narrow_gap->violation.ratio <= bottleneck.violation.ratio ||
            !bn_within2(bn_segment_nearest(narrow_gap->gap, middle), middle, 4 * BN_TOL_SHARED))
            continue;
        BnLine line = bn_line_left_of(narrow_gap->gap.a, narrow_gap->gap.b);
        if (fabs(bn_line_distance(line, portal->segment.a)) <= BN_TOL_EDGE)
            bottleneck = *narrow_gap;
    }
    return bottleneck;
}

BnBottleneckGraph *bn_bottleneck_graph_new(const BnAgentSpace *agent, BnArena *arena,
                                           BnArena *scratch) {
    int n_cells = agent->space->n_cells;
    Builder builder = {agent,
                       bn_relaxed_cells_new(agent, arena, scratch),
                       BN_NEW0(arena, BnBottleneckGraph, 1),
                       BN_NEW0(arena, NarrowGaps, n_cells),
                       arena,
                       scratch,
                       BN_NEW(scratch, double, n_cells)};
    for (int cell = 0; cell < n_cells; cell++) builder.lowest_around[cell] = NAN;
    for (int cell = 0; cell < n_cells; cell++) {
        BnArenaMark mark = bn_arena_mark(scratch);
        find_narrow_gaps(&builder, cell);
        bn_arena_rewind(scratch, mark);
    }
    for (int cell = 0; cell < n_cells; cell++) {
        BnArenaMark mark = bn_arena_mark(scratch);
        if (bn_agent_cell(&builder.relaxed.all, cell)->usable.count) cut_cell(&builder, cell);
        bn_arena_rewind(scratch, mark);
    }
    BnPartGraph *adjacency = &builder.graph->adjacency;
    bn_part_graph_build(adjacency, &builder.relaxed.all, arena, scratch);
    BnBottleneck *bottlenecks = BN_NEW(arena, BnBottleneck, adjacency->portals.count);
    for (int i = 0; i < adjacency->portals.count; i++)
        bottlenecks[i] = bottleneck_of(&builder, &adjacency->portals.at[i]);
    builder.graph->bottlenecks = bottlenecks;
    return builder.graph;
}
