/* Finds narrow gaps between each barrier's corners and the barriers near them, cuts the cells along
 * those gaps, connects the parts, and rates each portal edge. */
#include "route/diagnose/bottleneck_graph.h"

#include "route/diagnose/relaxed_cells.h"
#include "route/mesh/nearby.h"

/* In half widths of the body. The two sides of a gap that is too narrow are at most this far apart.
 */
#define WHOLE_WIDTH 2.0

typedef BN_LIST(BnBottleneck) Gates;

typedef struct Builder {
    const BnAgentSpace *walker;
    BnRelaxedCells rough;
    BnBottleneckGraph *maze;
    Gates *gates; /* for each cell */
    BnArena *arena, *scratch;
    double *lowest_around; /* for each cell: the lowest ceiling near it; NAN until asked for */
} Builder;

static BnViolation miss_of(const Builder *builder, const BnNearbyBarrier *seen) {
    int cell = seen->from->cell;
    return builder->rough
        .barrier_misses[cell][seen->barrier - builder->rough.level[cell].barriers.at];
}

/* A gap counts only if no barrier that is as hard to cross juts into it, since that would make a
 * narrower gap. */
static bool is_free(const Builder *builder, const BnNearbyBarriers *seen, BnSegment gap,
                    double size, double ratio, double margin) {
    BnVec2 middle = bn_segment_at(gap, 0.5), touch;
    BnRect near = bn_rect_grown((BnRect){middle, middle}, size / 2);
    for (const BnNearbyBarrier *other = seen->at; other < seen->at + seen->count; other++)
        if (other->barrier->margin >= margin &&
            bn_rects_meet(near, bn_segment_rect(other->barrier->segment)) &&
            miss_of(builder, other).ratio >= ratio &&
            bn_dot2(other->barrier->inward, bn_sub2(middle, other->barrier->segment.a)) > 0 &&
            bn_body_distance(&builder->walker->body, middle, other->barrier->segment, &touch) <
                size / 2 - BN_TOL_EDGE)
            return false;
    return true;
}

static bool is_known(const Gates *gates, BnBottleneck gate) {
    for (const BnBottleneck *known = gates->at; known < gates->at + gates->count; known++)
        for (int flip = 0; flip < 2 && known->miss.ratio >= gate.miss.ratio - BN_TOL_STRAIGHT;
             flip++)
            if (bn_within2(known->gap.a, flip ? gate.gap.b : gate.gap.a, BN_TOL_SHARED) &&
                bn_within2(known->gap.b, flip ? gate.gap.a : gate.gap.b, BN_TOL_SHARED))
                return true;
    return false;
}

static bool lies_aside(BnPolygon shape, BnLine line) {
    BnRange aside = bn_polygon_range(shape, (BnField){line.n, -line.d});
    return aside.low > BN_TOL_CORNER || aside.high < -BN_TOL_CORNER;
}

static void put_gate(const Builder *builder, const BnNearbyCells *cells, BnBottleneck gate) {
    BnRect rect = bn_rect_grown(bn_segment_rect(gate.gap), BN_TOL_EDGE);
    BnLine line = bn_line_left_of(gate.gap.a, gate.gap.b);
    for (const BnNearbyCell *near = cells->at; near < cells->at + cells->count; near++) {
        BnPolygon shape = builder->rough.all[near->cell].usable;
        if (shape.count && !lies_aside(shape, line) &&
            bn_rects_meet(rect, bn_polygon_rect(shape)) &&
            !bn_range_is_empty(bn_polygon_crossing(shape, gate.gap, BN_TOL_EDGE)) &&
            !is_known(&builder->gates[near->cell], gate))
            BN_PUSH(builder->arena, builder->gates[near->cell], gate);
    }
}

static void add_gates_from(const Builder *builder, const BnNearbyCells *cells,
                           const BnNearbyBarriers *seen, const BnNearbyBarrier *own,
                           BnVec2 corner) {
    const BnAgentSpace *walker = builder->walker;
    BnRect near = bn_rect_grown((BnRect){corner, corner}, walker->profile.width);
    for (const BnNearbyBarrier *other = seen->at; other < seen->at + seen->count; other++) {
        const BnBarrier *far = other->barrier;
        if (own->barrier->margin + far->margin == 0 ||
            !bn_rects_meet(near, bn_segment_rect(far->segment)) ||
            bn_dot2(far->inward, bn_sub2(corner, far->segment.a)) < -BN_TOL_EDGE)
            continue;
        BnBottleneck gate = {.gap.a = corner};
        double size = bn_body_distance(&walker->body, corner, far->segment, &gate.gap.b);
        gate.miss =
            bn_violation_below(BN_REASON_NARROW, size,
                               (own->barrier->margin + far->margin) * walker->profile.width / 2);
        if (!gate.miss.reason || size <= BN_TOL_CORNER) continue;
        /* Crossing the barrier on either side may be a smaller violation than squeezing between
         * them. */
        const BnViolation sides[] = {miss_of(builder, own), miss_of(builder, other)};
        for (int i = 0; i < 2; i++)
            if (sides[i].ratio < gate.miss.ratio) gate.miss = sides[i];
        if (is_free(builder, seen, gate.gap, size, bn_min(sides[0].ratio, sides[1].ratio),
                    bn_max(own->barrier->margin, far->margin)))
            put_gate(builder, cells, gate);
    }
}

static bool is_from(const BnNearbyBarrier *seen, const void *near) {
    return seen->from == near;
}

/* Finds the narrow gaps that start at a corner of this cell, and adds each to all cells that it
 * crosses. */
static void find_gates(const Builder *builder, int cell) {
    const BnAgentSpace *walker = builder->walker;
    if (!builder->rough.level[cell].barriers.count) return;
    BnNearbyCells cells =
        bn_find_nearby_cells(&walker->body, WHOLE_WIDTH, cell, builder->rough.all[cell].usable,
                             builder->rough.level, builder->scratch);
    BnNearbyBarriers seen =
        bn_find_nearby_barriers(&walker->body, WHOLE_WIDTH / 2, &cells, builder->rough.level,
                                walker->max_gap, builder->scratch);
    bn_find_exposed_ends(&seen, is_from, cells.at, builder->scratch);
    seen = bn_barriers_distinct(&seen, builder->scratch);
    for (const BnNearbyBarrier *own = seen.at; own < seen.at + seen.count && own->from == cells.at;
         own++) {
        /* A wall may go straight on as a barrier that is easier to cross, which hides its end. So
         * every last point is tried, exposed or not. */
        add_gates_from(builder, &cells, &seen, own, own->barrier->segment.b);
        if (own->first_juts) add_gates_from(builder, &cells, &seen, own, own->barrier->segment.a);
    }
}

static void cut_cell(const Builder *builder, int cell) {
    BnAdjacency *quilt = &builder->maze->quilt;
    BnPolygon shape = builder->rough.all[cell].usable;
    BnPolygons parts = {0};
    BN_PUSH(builder->scratch, parts, shape);
    for (const BnBottleneck *gate = builder->gates[cell].at;
         gate < builder->gates[cell].at + builder->gates[cell].count; gate++) {
        BnLine line = bn_line_left_of(gate->gap.a, gate->gap.b);
        for (int i = 0, count = parts.count; i < count; i++) {
            if (bn_range_is_empty(bn_polygon_crossing(parts.at[i], gate->gap, 0))) continue;
            BnPolygon left =
                bn_polygon_carve(parts.at[i], &line, 1, BN_TOL_SHARED, builder->scratch, &parts);
            if (left.count) parts.at[i] = left;
        }
    }
    for (int i = 0; i < parts.count; i++) {
        BN_PUSH(builder->arena, quilt->shapes,
                (BnPolygon){BN_COPY(builder->arena, parts.at[i].points, parts.at[i].count),
                            parts.at[i].count});
        BN_PUSH(builder->arena, quilt->cells, cell);
    }
}

static double lowest_around(const Builder *builder, int cell) {
    const BnAgentSpace *walker = builder->walker;
    double *lowest = &builder->lowest_around[cell];
    if (!isnan(*lowest)) return *lowest;
    BnArenaMark mark = bn_arena_mark(builder->scratch);
    BnNearbyCells cells = bn_find_nearby_cells(&walker->body, WHOLE_WIDTH, cell,
                                               bn_space_cell(walker->space, cell)->shape,
                                               walker->stands, builder->scratch);
    *lowest = INFINITY;
    for (int i = 0; i < cells.count; i++) {
        const BnCell *near = bn_space_cell(walker->space, cells.at[i].cell);
        *lowest = bn_min(*lowest, bn_polygon_range(near->shape, near->ceiling).low);
    }
    bn_arena_rewind(builder->scratch, mark);
    return *lowest;
}

/* The violation of headroom between the higher floor at a portal edge and the lowest ceiling over a
 * body that rests on it. */
static BnViolation pinch_at(const Builder *builder, const BnPortalEdge *door) {
    const BnAgentSpace *walker = builder->walker;
    int index = builder->maze->quilt.cells.at[door->from];
    const BnCell *near = bn_space_cell(walker->space, index),
                 *far = bn_space_cell(walker->space, door->pass->to);
    BnVec2 at = bn_segment_at(door->segment, 0.5);
    double low = bn_field_at(near->floor, at), high = bn_field_at(far->floor, at);
    double lean = bn_body_extent(&walker->body, near->floor.gradient) +
                  bn_body_extent(&walker->body, near->ceiling.gradient);
    BnViolation miss = bn_violation_below(
        BN_REASON_LOW, bn_field_at(near->ceiling, at) - low - lean, walker->lowest);
    if (bn_at_most(fabs(high - low), 0) || !bn_at_most(fabs(high - low), walker->profile.step))
        return miss;
    int lower = low < high ? index : door->pass->to;
    if (!bn_portal_edge_has_crack(door) &&
        lowest_around(builder, lower) - bn_max(low, high) >= walker->lowest)
        return miss;
    BnArenaMark mark = bn_arena_mark(builder->scratch);
    BnVec2 corners[4];
    BnPolygon spot = bn_polygon_of_rect(bn_rect_grown((BnRect){at, at}, BN_TOL_CORNER), corners);
    BnNearbyCells cells = bn_find_nearby_cells(&walker->body, WHOLE_WIDTH, lower, spot,
                                               walker->stands, builder->scratch);
    for (int i = 0; i < cells.count; i++) {
        const BnCell *cell = bn_space_cell(walker->space, cells.at[i].cell);
        double ceiling = bn_field_at(cell->ceiling, bn_polygon_nearest(cell->shape, at));
        miss = bn_worse_violation(
            miss, bn_violation_below(BN_REASON_LOW, ceiling - bn_max(low, high), walker->lowest));
    }
    bn_arena_rewind(builder->scratch, mark);
    return miss;
}

static BnBottleneck toll_of(const Builder *builder, const BnPortalEdge *door) {
    int cell = builder->maze->quilt.cells.at[door->from];
    BnBottleneck toll = {.miss = BN_NO_VIOLATION};
    if (door->pass) {
        BnRange part = {bn_segment_fraction(door->pass->near, door->segment.a),
                        bn_segment_fraction(door->pass->near, door->segment.b)};
        toll.miss = bn_crossing_violation(builder->walker, cell, door->pass, part, true);
        if (!toll.miss.reason) toll.miss = pinch_at(builder, door);
    }
    BnVec2 middle = bn_segment_at(door->segment, 0.5);
    for (const BnBottleneck *gate = builder->gates[cell].at;
         gate < builder->gates[cell].at + builder->gates[cell].count; gate++) {
        if (gate->miss.ratio <= toll.miss.ratio ||
            !bn_within2(bn_segment_nearest(gate->gap, middle), middle, 4 * BN_TOL_SHARED))
            continue;
        BnLine line = bn_line_left_of(gate->gap.a, gate->gap.b);
        if (fabs(bn_line_distance(line, door->segment.a)) <= BN_TOL_EDGE) toll = *gate;
    }
    return toll;
}

BnBottleneckGraph *bn_bottleneck_graph_new(const BnAgentSpace *walker, BnArena *arena,
                                           BnArena *scratch) {
    int n_cells = walker->space->n_cells;
    Builder builder = {walker,
                       bn_relaxed_cells_new(walker, arena, scratch),
                       BN_NEW0(arena, BnBottleneckGraph, 1),
                       BN_NEW0(arena, Gates, n_cells),
                       arena,
                       scratch,
                       BN_NEW(scratch, double, n_cells)};
    for (int cell = 0; cell < n_cells; cell++) builder.lowest_around[cell] = NAN;
    for (int cell = 0; cell < n_cells; cell++) {
        BnArenaMark mark = bn_arena_mark(scratch);
        find_gates(&builder, cell);
        bn_arena_rewind(scratch, mark);
    }
    for (int cell = 0; cell < n_cells; cell++) {
        BnArenaMark mark = bn_arena_mark(scratch);
        if (builder.rough.all[cell].usable.count) cut_cell(&builder, cell);
        bn_arena_rewind(scratch, mark);
    }
    BnAdjacency *quilt = &builder.maze->quilt;
    bn_adjacency_build(quilt, builder.rough.all, n_cells, arena, scratch);
    BnBottleneck *tolls = BN_NEW(arena, BnBottleneck, quilt->doors.count);
    for (int i = 0; i < quilt->doors.count; i++) tolls[i] = toll_of(&builder, &quilt->doors.at[i]);
    builder.maze->tolls = tolls;
    return builder.maze;
}
