/* Lists each cell's joins and portals as crossings, and the rest of its outline as barriers. */
#include "route/diagnose/relaxed_cells.h"

#include "geom/ranges.h"
#include "route/polygons/overlap.h"

typedef BN_LIST(BnViolation) Violations;

typedef struct Builder {
    const BnAgentSpace *agent;
    int index;
    const BnCell *cell;
    BnCrossings *all;
    BnAgentCell *level;
    BnCrossings bevels; /* edges along a bevel, which are neither crossings nor barriers */
    Violations violations;
    BnArena *scratch;
} Builder;

bool bn_is_terrain(const BnAgentSpace *agent, int cell) {
    return agent->inside[cell] && (bn_space_cell(agent->space, cell)->source != BN_SOURCE_NONE ||
                                   bn_agent_cell(&agent->cells, cell)->usable.count);
}

static bool has_length(const BnCrossing *crossing) {
    return !bn_within2(crossing->near.a, crossing->near.b, BN_TOL_SHARED);
}

static void add_join(Builder *builder, const BnJoin *join) {
    const BnAgentSpace *agent = builder->agent;
    BnCrossing whole = bn_join_crossing(agent, builder->cell, join, (BnRange){0, 1});
    if (!bn_is_terrain(agent, join->to) || !has_length(&whole)) return;
    BnRange part = bn_join_within_step(join, agent->profile.step);
    bool lands = bn_cell_is_ground(bn_space_cell(agent->space, join->to));
    if (lands) BN_PUSH(builder->scratch, *builder->all, whole);
    if (bn_range_is_empty(part)) return;
    BnCrossing level = bn_join_crossing(agent, builder->cell, join, part);
    if (lands)
        BN_PUSH(builder->scratch, builder->level->crossings, level);
    else
        BN_PUSH(builder->scratch, builder->bevels, level);
}

static void find_crossings(Builder *builder) {
    const BnAgentSpace *agent = builder->agent;
    BnJoins joins = {0};
    if (bn_cell_is_ground(builder->cell))
        bn_find_joins(agent->space, builder->index,
                      (BnJoinLimits){agent->max_gap, agent->profile.step, INFINITY, -INFINITY},
                      builder->scratch, &joins);
    for (int i = 0; i < joins.count; i++) add_join(builder, &joins.at[i]);
    BnCellPortals portals = bn_space_portals(agent->space, builder->index);
    for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++) {
        int to = bn_space_beyond(agent->space, builder->index, portal);
        const BnCell *beyond = bn_space_cell(agent->space, to);
        BnSegment segment = bn_portal_segment(builder->cell, portal);
        BnCrossing crossing = {segment, segment, bn_cell_ref(agent, to), false};
        if (!bn_is_terrain(agent, to) || !has_length(&crossing)) continue;
        bool joined = bn_cell_is_ground(builder->cell) && bn_cell_is_ground(beyond);
        if (!joined) BN_PUSH(builder->scratch, *builder->all, crossing);
        BnVec2 at = bn_segment_at(segment, 0.5);
        if (builder->cell->liquid && beyond->liquid &&
            (bn_agent_swims_at(agent, builder->cell, at) || bn_agent_swims_at(agent, beyond, at)))
            BN_PUSH(builder->scratch, builder->level->crossings, crossing);
    }
}

static BnRange overlap_with(const BnCrossing *crossing, BnSegment segment) {
    return bn_edge_overlap((BnPolygon){(BnVec2[]){crossing->near.a, crossing->near.b}, 2}, segment,
                           true);
}

static void add_barrier(Builder *builder, BnBarrier barrier, BnViolation violation) {
    if (bn_within2(barrier.segment.a, barrier.segment.b, BN_TOL_EDGE)) return;
    barrier.inward = bn_segment_inward(barrier.segment);
    BN_PUSH(builder->scratch, builder->level->barriers, barrier);
    BN_PUSH(builder->scratch, builder->violations, violation);
}

/* The least violation in crossing a barrier at its middle, by any of `crossings`. */
static BnViolation violation_through(const Builder *builder, const BnCrossings *crossings,
                                     BnSegment barrier) {
    BnViolation least = BN_SOLID_VIOLATION;
    for (const BnCrossing *crossing = crossings->at; crossing < crossings->at + crossings->count;
         crossing++) {
        BnRange fractions = overlap_with(crossing, barrier);
        if (fractions.low > 0.5 || fractions.high < 0.5 || !has_length(crossing)) continue;
        double fraction = bn_segment_fraction(crossing->near, bn_segment_at(barrier, 0.5));
        BnViolation violation = bn_crossing_violation(builder->agent, builder->index, crossing,
                                                      (BnRange){fraction, fraction}, false);
        if (violation.reason && violation.ratio < least.ratio) least = violation;
    }
    return least;
}

static bool is_ledge(const Builder *builder, int edge, double fraction) {
    const BnSpace *space = builder->agent->space;
    BnVec2 at = bn_segment_at(bn_polygon_edge(builder->cell->shape, edge), fraction);
    BnCellPortals portals = bn_space_portals(space, builder->index);
    for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++) {
        const BnCell *beyond = bn_space_cell(space, bn_space_beyond(space, builder->index, portal));
        double floor = bn_field_at(builder->cell->floor, at);
        if (portal->edge == edge && fraction >= portal->fractions.low &&
            fraction <= portal->fractions.high &&
            bn_at_most(bn_field_at(beyond->floor, at), floor) &&
            bn_at_least(bn_field_at(beyond->ceiling, at) - floor, builder->agent->min_height))
            return true;
    }
    return false;
}

static void add_walls(Builder *builder, int index) {
    BnSegment edge = bn_polygon_edge(builder->cell->shape, index);
    if (bn_within2(edge.a, edge.b, BN_TOL_EDGE)) return;
    BnRanges remaining = {0};
    bn_ranges_start(&remaining, (BnRange){0, 1}, builder->scratch);
    for (int i = 0; i < builder->level->crossings.count; i++)
        bn_ranges_remove(&remaining, overlap_with(&builder->level->crossings.at[i], edge),
                         builder->scratch);
    for (int i = 0; i < builder->bevels.count; i++)
        bn_ranges_remove(&remaining, overlap_with(&builder->bevels.at[i], edge), builder->scratch);
    for (int i = 0; i < remaining.count; i++) {
        if (bn_range_size(remaining.at[i]) * bn_segment_length(edge) < BN_TOL_EDGE) continue;
        BnBarrier wall = {.segment = bn_segment_part(edge, remaining.at[i]),
                          .ledge = is_ledge(builder, index, bn_range_middle(remaining.at[i]))};
        wall.margin = wall.ledge ? bn_clamp(builder->agent->profile.ledge_margin, 0, 1) : 1;
        add_barrier(builder, wall, violation_through(builder, builder->all, wall.segment));
    }
}

/* Adds the barriers that are due to the agent's limits: where the floor goes on but it cannot, and
 * what it would hit beyond a ledge. */
static void add_own_barriers(Builder *builder) {
    const BnBarriers *own = &bn_agent_cell(&builder->agent->cells, builder->index)->barriers;
    for (const BnBarrier *barrier = own->at; barrier < own->at + own->count; barrier++) {
        BnViolation violation =
            violation_through(builder, &builder->level->crossings, barrier->segment);
        if (violation.reason ||
            bn_range_is_empty(bn_edge_overlap(builder->cell->shape, barrier->segment, true)))
            add_barrier(builder, *barrier, violation);
    }
}

static const void *make_cell(const void *context, int index, BnArena *scratch) {
    const BnAgentSpace *agent = ((const BnBottleneckGraph *)context)->agent;
    BnRelaxedCell *relaxed = BN_NEW0(scratch, BnRelaxedCell, 1);
    if (!bn_is_terrain(agent, index)) return relaxed;
    Builder builder = {agent,
                       index,
                       bn_space_cell(agent->space, index),
                       &relaxed->crossings,
                       &relaxed->level,
                       .scratch = scratch};
    find_crossings(&builder);
    /* A face that counts as wall gets no barriers, so that it is reported as steep and never as
     * narrow. */
    if (!builder.cell->steep || bn_agent_cell(&agent->cells, index)->usable.count) {
        for (int edge = 0; edge < builder.cell->shape.count; edge++) add_walls(&builder, edge);
        add_own_barriers(&builder);
    }
    relaxed->violations = builder.violations.at;
    return relaxed;
}

static const void *copy_cell(const void *result, BnArena *arena) {
    BnRelaxedCell *relaxed = BN_COPY(arena, (const BnRelaxedCell *)result, 1);
    BnAgentCell *level = &relaxed->level;
    level->crossings.at = BN_COPY(arena, level->crossings.at, level->crossings.count);
    level->barriers.at = BN_COPY(arena, level->barriers.at, level->barriers.count);
    relaxed->violations = BN_COPY(arena, relaxed->violations, level->barriers.count);
    relaxed->crossings.at = BN_COPY(arena, relaxed->crossings.at, relaxed->crossings.count);
    return relaxed;
}

const BnRelaxedCell *bn_relaxed_cell(const BnBottleneckGraph *graph, int cell, BnArena *scratch) {
    static const BnCellStage stage = {make_cell, copy_cell};
    return bn_cell_cache_get(&graph->relaxed_cells, cell, &stage, graph, scratch);
}

static const BnAgentCell *level_cell(const void *graph, int cell, BnArena *scratch) {
    return &bn_relaxed_cell(graph, cell, scratch)->level;
}

BnNearbyCells bn_relaxed_cells_near(const BnBottleneckGraph *graph, int cell, BnArena *scratch) {
    return bn_find_nearby_lazy_cells(graph->agent, BN_WHOLE_WIDTH, cell,
                                     bn_space_cell(graph->agent->space, cell)->shape,
                                     (BnLazyCells){level_cell, graph}, scratch);
}
