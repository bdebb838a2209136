/* Lists each cell's joins and portals as crossings, and the rest of its outline as barriers. */
#include "route/diagnose/relaxed_cells.h"

#include "geom/ranges.h"
#include "route/mesh/adjacency.h"

typedef BN_LIST(BnViolation) Misses;

typedef struct Tracer {
    const BnAgentSpace *walker;
    int index;
    const BnCell *cell;
    BnAgentCell *all, *level;
    BnCrossings soft; /* edges along a bevel, which are neither crossings nor barriers */
    Misses misses;
    BnArena *arena, *scratch;
} Tracer;

static bool is_terrain(const BnAgentSpace *walker, int cell) {
    return walker->inside[cell] && (bn_space_cell(walker->space, cell)->source != BN_SOURCE_NONE ||
                                    walker->stands[cell].usable.count);
}

static bool has_length(const BnCrossing *pass) {
    return !bn_within2(pass->near.a, pass->near.b, BN_TOL_SHARED);
}

static void add_join(Tracer *tracer, const BnJoin *join) {
    const BnAgentSpace *walker = tracer->walker;
    BnCrossing whole = bn_join_crossing(tracer->cell, join, (BnRange){0, 1});
    if (!is_terrain(walker, join->to) || !has_length(&whole)) return;
    BnRange part = bn_join_within_step(join, walker->profile.step);
    bool lands = bn_cell_is_ground(bn_space_cell(walker->space, join->to));
    if (lands) BN_PUSH(tracer->arena, tracer->all->passes, whole);
    if (bn_range_is_empty(part)) return;
    BnCrossing level = bn_join_crossing(tracer->cell, join, part);
    if (lands)
        BN_PUSH(tracer->arena, tracer->level->passes, level);
    else
        BN_PUSH(tracer->scratch, tracer->soft, level);
}

static void find_passes(Tracer *tracer) {
    const BnAgentSpace *walker = tracer->walker;
    BnJoins joins = {0};
    if (bn_cell_is_ground(tracer->cell))
        bn_find_joins(walker->space, tracer->index, walker->max_gap, walker->profile.step,
                      tracer->scratch, &joins);
    for (int i = 0; i < joins.count; i++) add_join(tracer, &joins.at[i]);
    BnCellPortals portals = bn_space_portals(walker->space, tracer->index);
    for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++) {
        int to = bn_space_beyond(walker->space, tracer->index, portal);
        const BnCell *beyond = bn_space_cell(walker->space, to);
        BnSegment segment = bn_portal_segment(tracer->cell, portal);
        BnCrossing pass = {segment, segment, to, false};
        if (!is_terrain(walker, to) || !has_length(&pass)) continue;
        bool joined = bn_cell_is_ground(tracer->cell) && bn_cell_is_ground(beyond);
        if (!joined) BN_PUSH(tracer->arena, tracer->all->passes, pass);
        BnVec2 at = bn_segment_at(segment, 0.5);
        if (tracer->cell->liquid && beyond->liquid &&
            (bn_agent_swims_at(walker, tracer->cell, at) || bn_agent_swims_at(walker, beyond, at)))
            BN_PUSH(tracer->arena, tracer->level->passes, pass);
    }
}

static BnRange shares_of(const BnCrossing *pass, BnSegment segment) {
    return bn_edge_overlap((BnPolygon){(BnVec2[]){pass->near.a, pass->near.b}, 2}, segment, true);
}

static void add_barrier(Tracer *tracer, BnBarrier barrier, BnViolation miss) {
    if (bn_within2(barrier.segment.a, barrier.segment.b, BN_TOL_EDGE)) return;
    barrier.inward = bn_segment_inward(barrier.segment);
    BN_PUSH(tracer->arena, tracer->level->barriers, barrier);
    BN_PUSH(tracer->arena, tracer->misses, miss);
}

/* The least violation in crossing a barrier at its middle, by any of `crossings`. */
static BnViolation miss_through(const Tracer *tracer, const BnCrossings *passes,
                                BnSegment barrier) {
    BnViolation least = BN_SOLID_VIOLATION;
    for (const BnCrossing *pass = passes->at; pass < passes->at + passes->count; pass++) {
        BnRange shares = shares_of(pass, barrier);
        if (shares.low > 0.5 || shares.high < 0.5 || !has_length(pass)) continue;
        double share = bn_segment_fraction(pass->near, bn_segment_at(barrier, 0.5));
        BnViolation miss = bn_crossing_violation(tracer->walker, tracer->index, pass,
                                                 (BnRange){share, share}, false);
        if (miss.reason && miss.ratio < least.ratio) least = miss;
    }
    return least;
}

static bool is_ledge(const Tracer *tracer, int edge, double share) {
    const BnSpace *space = tracer->walker->space;
    BnVec2 at = bn_segment_at(bn_polygon_edge(tracer->cell->shape, edge), share);
    BnCellPortals portals = bn_space_portals(space, tracer->index);
    for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++) {
        const BnCell *beyond = bn_space_cell(space, bn_space_beyond(space, tracer->index, portal));
        double floor = bn_field_at(tracer->cell->floor, at);
        if (portal->edge == edge && share >= portal->fractions.low &&
            share <= portal->fractions.high && bn_at_most(bn_field_at(beyond->floor, at), floor) &&
            bn_at_least(bn_field_at(beyond->ceiling, at) - floor, tracer->walker->lowest))
            return true;
    }
    return false;
}

static void add_walls(Tracer *tracer, int index) {
    BnSegment edge = bn_polygon_edge(tracer->cell->shape, index);
    if (bn_within2(edge.a, edge.b, BN_TOL_EDGE)) return;
    BnRanges left = {0};
    bn_ranges_start(&left, (BnRange){0, 1}, tracer->scratch);
    for (int i = 0; i < tracer->level->passes.count; i++)
        bn_ranges_remove(&left, shares_of(&tracer->level->passes.at[i], edge), tracer->scratch);
    for (int i = 0; i < tracer->soft.count; i++)
        bn_ranges_remove(&left, shares_of(&tracer->soft.at[i], edge), tracer->scratch);
    for (int i = 0; i < left.count; i++) {
        if (bn_range_size(left.at[i]) * bn_segment_length(edge) < BN_TOL_EDGE) continue;
        BnBarrier wall = {.segment = bn_segment_part(edge, left.at[i]),
                          .ledge = is_ledge(tracer, index, bn_range_middle(left.at[i]))};
        wall.margin = wall.ledge ? bn_clamp(tracer->walker->profile.ledge_margin, 0, 1) : 1;
        add_barrier(tracer, wall, miss_through(tracer, &tracer->all->passes, wall.segment));
    }
}

/* Adds the barriers that are due to the agent's limits: where the floor goes on but it cannot, and
 * what it would hit beyond a ledge. */
static void add_own_barriers(Tracer *tracer) {
    const BnBarriers *own = &tracer->walker->stands[tracer->index].barriers;
    for (const BnBarrier *barrier = own->at; barrier < own->at + own->count; barrier++) {
        BnViolation miss = miss_through(tracer, &tracer->level->passes, barrier->segment);
        if (miss.reason ||
            bn_range_is_empty(bn_edge_overlap(tracer->cell->shape, barrier->segment, true)))
            add_barrier(tracer, *barrier, miss);
    }
}

BnRelaxedCells bn_relaxed_cells_new(const BnAgentSpace *walker, BnArena *arena, BnArena *scratch) {
    int n_cells = walker->space->n_cells;
    BnRelaxedCells rough = {BN_NEW0(arena, BnAgentCell, n_cells),
                            BN_NEW0(arena, BnAgentCell, n_cells),
                            BN_NEW0(arena, const BnViolation *, n_cells)};
    for (int i = 0; i < n_cells; i++) {
        if (!is_terrain(walker, i)) continue;
        BnArenaMark mark = bn_arena_mark(scratch);
        Tracer tracer = {walker,
                         i,
                         bn_space_cell(walker->space, i),
                         &rough.all[i],
                         &rough.level[i],
                         .arena = arena,
                         .scratch = scratch};
        tracer.all->usable = tracer.cell->shape;
        find_passes(&tracer);
        /* A face that counts as wall gets no barriers, so that it is reported as steep and never as
         * narrow. */
        if (!tracer.cell->steep || walker->stands[i].usable.count) {
            for (int edge = 0; edge < tracer.cell->shape.count; edge++) add_walls(&tracer, edge);
            add_own_barriers(&tracer);
        }
        rough.barrier_misses[i] = tracer.misses.at;
        bn_arena_rewind(scratch, mark);
    }
    return rough;
}
