/* Clips each cell to where the agent has headroom and can stand or swim. Then divides each edge of
 * the cell into crossings and barriers, by comparing its joins and portals with the profile. Both
 * steps run in parallel over the cells. */
#include "route/mesh/agent_space.h"

#include "measure/cells/volume.h"
#include "route/mesh/sweep.h"

typedef struct Limits {
    BnLine lines[2];
    int count;
} Limits;

/* The lines that bound the usable part of a cell, by headroom and water depth. False if the cell is
 * unusable whatever those are. */
static bool find_limits(const BnAgentSpace *walker, int index, Limits *limits) {
    const BnCell *cell = bn_space_cell(walker->space, index);
    if (!walker->inside[index] || cell->liquid > BN_LIQUID_WATER) return false;
    bool walkable =
        bn_cell_is_ground(cell) && (bn_field_is_constant(cell->floor) ||
                                    bn_at_most(bn_slope(cell->floor), walker->profile.max_slope));
    BnField excess = bn_field_plus(bn_cell_depth(cell), -walker->wade_depth - BN_TOL_LIMIT);
    limits->lines[0] = bn_line_below_zero(
        bn_field_plus(bn_field_sub(cell->floor, cell->ceiling), walker->lowest - BN_TOL_LIMIT));
    limits->lines[1] = bn_line_below_zero(bn_field_scaled(excess, walkable ? 1 : -1));
    limits->count = walkable && walker->profile.swim ? 1 : 2;
    return walkable || (walker->profile.swim && cell->liquid);
}

/* A crossing that a better one at the same place may yet replace. `fractions` is its part of the
 * cell's edge, and it `lands` unless it leads on to a steep face. */
typedef struct Crossing {
    BnCrossing pass;
    BnRange shares;
    double rise;
    bool swum, lands;
    double room; /* if swum */
} Crossing;

typedef struct Tracer {
    BnAgentSpace *walker;
    int index;
    const BnCell *cell;
    Limits limits; /* none if it can use the whole cell */
    int edge;
    BnSegment segment;
    double length;
    BnJoins joins;
    BN_LIST(Crossing) crossings;
    BnCrossings passes;
    BnBarriers barriers;
    BnRanges left;
    BnArena *scratch;
} Tracer;

BnCrossing bn_join_crossing(const BnCell *cell, const BnJoin *join, BnRange part) {
    BnSegment edge = bn_polygon_edge(cell->shape, join->edge);
    BnSegment near =
        bn_segment_part(edge, (BnRange){join->ends[0].fraction, join->ends[1].fraction});
    BnSegment far = near;
    if (join->ends[0].across != 0 || join->ends[1].across != 0) {
        BnVec2 inward = bn_segment_inward(edge);
        far = (BnSegment){bn_along2(near.a, inward, -join->ends[0].across),
                          bn_along2(near.b, inward, -join->ends[1].across)};
    }
    return (BnCrossing){bn_segment_part(near, part), bn_segment_part(far, part), join->to, false};
}

static BnRange where_usable(const Tracer *tracer, const BnCrossing *pass, BnRange part) {
    BnPolygon usable = tracer->walker->stands[pass->to].usable;
    if (!usable.count) return BN_RANGE_EMPTY;
    Limits far;
    if (usable.points != bn_space_cell(tracer->walker->space, pass->to)->shape.points &&
        find_limits(tracer->walker, pass->to, &far))
        part =
            bn_range_common(part, bn_segment_inside(pass->far, far.lines, far.count, BN_TOL_CUT));
    return bn_range_common(part, bn_segment_inside(pass->near, tracer->limits.lines,
                                                   tracer->limits.count, BN_TOL_CUT));
}

static void add_walked(Tracer *tracer, const BnJoin *join) {
    const BnAgentSpace *walker = tracer->walker;
    const BnJoinEnd *a = &join->ends[0], *b = &join->ends[1];
    double gap = bn_max(walker->max_gap + BN_TOL_LIMIT, BN_TOL_HAIRLINE);
    double lowest = walker->lowest - BN_TOL_LIMIT;
    BnRange part = bn_join_within_step(join, walker->profile.step);
    part = bn_range_below_zero(part, lowest - a->opening, lowest - b->opening);
    part = bn_range_below_zero(part, a->gap - gap, b->gap - gap);
    if (bn_range_is_empty(part)) return;
    bool lands = bn_cell_is_ground(bn_space_cell(walker->space, join->to));
    BnCrossing whole = bn_join_crossing(tracer->cell, join, (BnRange){0, 1});
    if (lands) part = where_usable(tracer, &whole, part);
    if (bn_range_is_empty(part)) return;
    double crack = bn_max(bn_mix(a->gap, b->gap, part.low), bn_mix(a->gap, b->gap, part.high));
    if (crack > 2 * BN_TOL_ROUND)
        bn_find_walls_in_crack(walker, tracer->index, bn_segment_part(whole.near, part), crack,
                               tracer->scratch, &tracer->barriers);
    BN_PUSH(tracer->scratch, tracer->crossings,
            (Crossing){{bn_segment_part(whole.near, part), bn_segment_part(whole.far, part),
                        join->to, false},
                       {bn_mix(a->fraction, b->fraction, part.low),
                        bn_mix(a->fraction, b->fraction, part.high)},
                       bn_mix(a->rise, b->rise, bn_range_middle(part)),
                       false,
                       lands,
                       0});
}

static BnRange where_deep(const Tracer *tracer, const BnCell *cell, BnRange shares) {
    shares = bn_where_at_most(shares, tracer->segment, bn_field_scaled(bn_cell_depth(cell), -1),
                              -tracer->walker->wade_depth - 2 * BN_TOL_LIMIT);
    return bn_range_is_empty(shares) ? BN_RANGE_EMPTY : shares;
}

/* The height of an opening, by which a swimmer's crossings are ranked. One that ends within a
 * body's width, as on a sill or in a niche, gets a negative value and so ranks below any passage.
 */
static double room_beyond(const Tracer *tracer, int to, BnSegment segment) {
    const BnAgentSpace *walker = tracer->walker;
    const BnCell *far = bn_space_cell(walker->space, to);
    BnVec2 at = bn_segment_at(segment, 0.5);
    double floor = bn_max(bn_field_at(far->floor, at), bn_field_at(tracer->cell->floor, at));
    double height =
        bn_min(bn_field_at(far->ceiling, at), bn_field_at(tracer->cell->ceiling, at)) - floor;
    BnSegment ahead = {at,
                       bn_along2(at, bn_segment_inward(tracer->segment), -walker->profile.width)};
    return bn_line_is_free(walker, to, ahead, floor + walker->lowest, tracer->scratch)
               ? height
               : -1 / height;
}

static bool is_minor(const Tracer *tracer, const Crossing *own) {
    double middle = bn_range_middle(own->shares);
    for (const Crossing *other = tracer->crossings.at;
         own->swum && other < tracer->crossings.at + tracer->crossings.count; other++)
        if (other->swum && other->room > own->room && other->shares.low < middle &&
            middle < other->shares.high)
            return true;
    return false;
}

/* A swimmer crosses wherever the water of two cells meets and is deep enough to swim in on either
 * side, whatever the bottom is like. */
static void add_swum(Tracer *tracer, const BnPortal *portal) {
    const BnAgentSpace *walker = tracer->walker;
    int to = bn_space_beyond(walker->space, tracer->index, portal);
    const BnCell *near = tracer->cell, *far = bn_space_cell(walker->space, to);
    if (!far->liquid) return;
    BnRange shares = where_usable(
        tracer, &(BnCrossing){tracer->segment, tracer->segment, to, false}, portal->fractions);
    for (int i = 0; i < 2; i++) {
        const BnCell *lower = i ? near : far, *upper = i ? far : near;
        shares = bn_where_at_most(shares, tracer->segment,
                                  bn_field_sub(lower->floor, upper->ceiling), -walker->lowest);
        shares = bn_where_at_most(shares, tracer->segment, bn_field_sub(lower->floor, upper->water),
                                  -2 * BN_TOL_LIMIT);
    }
    shares = bn_range_hull(where_deep(tracer, near, shares), where_deep(tracer, far, shares));
    if (bn_range_is_empty(shares)) return;
    BnSegment segment = bn_segment_part(tracer->segment, shares);
    BN_PUSH(tracer->scratch, tracer->crossings,
            (Crossing){{segment, segment, to, false},
                       shares,
                       0,
                       true,
                       true,
                       room_beyond(tracer, to, segment)});
}

/* Where several floors lie beyond an edge, a body on foot steps on to the highest. So the floor
 * under a tread or a low prop is never entered. */
static bool replaces(const Crossing *other, const Crossing *own) {
    if (own->swum || !other->lands) return false;
    return other->swum ? other->pass.to == own->pass.to : other->rise > own->rise + BN_TOL_LIMIT;
}

static void add_passes(Tracer *tracer, const Crossing *own) {
    bn_ranges_start(&tracer->left, own->shares, tracer->scratch);
    for (int i = 0; i < tracer->crossings.count; i++)
        if (replaces(&tracer->crossings.at[i], own))
            bn_ranges_remove(&tracer->left, tracer->crossings.at[i].shares, tracer->scratch);
    for (int i = 0; i < tracer->left.count; i++) {
        BnRange left = tracer->left.at[i];
        if (bn_range_size(left) * tracer->length <= BN_TOL_SHARED) continue;
        double size = bn_range_size(own->shares);
        BnRange part = {(left.low - own->shares.low) / size, (left.high - own->shares.low) / size};
        BN_PUSH(tracer->scratch, tracer->passes,
                (BnCrossing){bn_segment_part(own->pass.near, part),
                             bn_segment_part(own->pass.far, part), own->pass.to,
                             is_minor(tracer, own)});
    }
}

static void add_barrier(Tracer *tracer, BnSegment segment, bool open, bool ledge, bool falls) {
    if (bn_within2(segment.a, segment.b, BN_TOL_EDGE)) return;
    double margin = falls ? bn_clamp(tracer->walker->profile.ledge_margin, 0, 1) : 1;
    BN_PUSH(tracer->scratch, tracer->barriers,
            (BnBarrier){segment, bn_segment_inward(segment), margin, open, ledge});
    if (margin < 1)
        bn_find_barriers_beyond(tracer->walker, tracer->index, segment, tracer->scratch,
                                &tracer->barriers);
}

static bool falls_away(const Tracer *tracer, const BnCell *beyond, BnSegment segment) {
    BnVec2 at = bn_segment_at(segment, 0.5);
    double fall = bn_field_at(bn_field_sub(tracer->cell->floor, beyond->floor), at);
    return !bn_at_most(fall, tracer->walker->profile.step) ||
           (beyond->steep && bn_at_least(fall, 0) &&
            bn_dot2(beyond->floor.gradient, bn_segment_inward(tracer->segment)) > 0);
}

static void add_open_barriers(Tracer *tracer, const BnPortal *portal) {
    const BnAgentSpace *walker = tracer->walker;
    const BnCell *beyond =
        bn_space_cell(walker->space, bn_space_beyond(walker->space, tracer->index, portal));
    BnRange open = bn_portal_free(walker->space, tracer->index, portal,
                                  bn_field_plus(tracer->cell->floor, walker->knee),
                                  bn_field_plus(tracer->cell->floor, walker->lowest));
    if (beyond->platform || bn_range_is_empty(open)) return;
    for (int i = 0; i < tracer->left.count; i++) {
        BnRange part = bn_range_common(tracer->left.at[i], open);
        if (bn_range_is_empty(part)) continue;
        BnSegment segment = bn_segment_part(tracer->segment, part);
        BnVec2 at = bn_segment_at(segment, 0.5);
        bool lower =
            bn_at_most(bn_field_at(beyond->floor, at), bn_field_at(tracer->cell->floor, at));
        add_barrier(tracer, segment, true, lower,
                    falls_away(tracer, beyond, segment) &&
                        !bn_agent_swims_at(walker, tracer->cell, at));
    }
    bn_ranges_remove(&tracer->left, open, tracer->scratch);
}

static void trace_edge(Tracer *tracer) {
    BnCellPortals portals = bn_space_portals(tracer->walker->space, tracer->index);
    tracer->crossings.count = 0;
    for (int i = 0; i < tracer->joins.count; i++)
        if (tracer->joins.at[i].edge == tracer->edge) add_walked(tracer, &tracer->joins.at[i]);
    for (int i = 0; tracer->walker->profile.swim && tracer->cell->liquid && i < portals.count; i++)
        if (portals.at[i].edge == tracer->edge) add_swum(tracer, &portals.at[i]);
    for (int i = 0; i < tracer->crossings.count; i++)
        if (tracer->crossings.at[i].lands) add_passes(tracer, &tracer->crossings.at[i]);

    bn_ranges_start(
        &tracer->left,
        bn_segment_inside(tracer->segment, tracer->limits.lines, tracer->limits.count, BN_TOL_CUT),
        tracer->scratch);
    for (int i = 0; i < tracer->crossings.count; i++)
        bn_ranges_remove(&tracer->left, tracer->crossings.at[i].shares, tracer->scratch);
    for (int i = 0; tracer->left.count && i < portals.count; i++)
        if (portals.at[i].edge == tracer->edge) add_open_barriers(tracer, &portals.at[i]);
    for (int i = 0; i < tracer->left.count; i++)
        if (!bn_range_is_empty(tracer->left.at[i]))
            add_barrier(tracer, bn_segment_part(tracer->segment, tracer->left.at[i]), false, false,
                        false);
}

/* Adds barriers inside the cell, where the ceiling gets too low or the water too deep. */
static void add_chords(Tracer *tracer, BnPolygon usable) {
    for (int i = 0; usable.points != tracer->cell->shape.points && i < usable.count; i++) {
        BnSegment edge = bn_polygon_edge(usable, i);
        for (int k = 0; k < tracer->limits.count; k++) {
            BnLine line = tracer->limits.lines[k];
            if (bn_min(bn_line_distance(line, edge.a), bn_line_distance(line, edge.b)) >=
                -BN_TOL_CUT)
                add_barrier(tracer, edge, k == 1, false, false);
        }
    }
}

static void trace(void *context, int index, BnArena *arena, BnArena *scratch) {
    BnAgentSpace *walker = context;
    if (!walker->stands[index].usable.count) return;
    Tracer tracer = {.walker = walker,
                     .index = index,
                     .cell = bn_space_cell(walker->space, index),
                     .scratch = scratch};
    BnAgentCell *stand = &walker->stands[index];
    if (stand->usable.points != tracer.cell->shape.points)
        find_limits(walker, index, &tracer.limits);
    bn_find_joins(walker->space, index, walker->max_gap, walker->profile.step, scratch,
                  &tracer.joins);
    for (; tracer.edge < tracer.cell->shape.count; tracer.edge++) {
        tracer.segment = bn_polygon_edge(tracer.cell->shape, tracer.edge);
        tracer.length = bn_segment_length(tracer.segment);
        if (tracer.length > BN_TOL_SHARED) trace_edge(&tracer);
    }
    add_chords(&tracer, stand->usable);
    stand->passes = (BnCrossings){BN_COPY(arena, tracer.passes.at, tracer.passes.count),
                                  tracer.passes.count, tracer.passes.count};
    stand->barriers = (BnBarriers){BN_COPY(arena, tracer.barriers.at, tracer.barriers.count),
                                   tracer.barriers.count, tracer.barriers.count};
}

static void find_usable(void *context, int index, BnArena *arena, BnArena *scratch) {
    const BnAgentSpace *walker = context;
    Limits limits;
    if (!find_limits(walker, index, &limits)) return;
    const BnCell *cell = bn_space_cell(walker->space, index);
    BnPolygon usable =
        bn_polygon_carve(cell->shape, limits.lines, limits.count, BN_TOL_CUT, scratch, NULL);
    if (usable.points != cell->shape.points)
        usable.points = BN_COPY(arena, usable.points, usable.count);
    walker->stands[index] = (BnAgentCell){.usable = usable,
                                          .floors = bn_polygon_range(usable, cell->floor),
                                          .ceilings = bn_polygon_range(usable, cell->ceiling)};
}

BnAgentSpace *bn_agent_space_new(const BnSpace *space, const bool *inside, const BnRules *rules,
                                 const BnProfile *profile, BnParallel *parallel, BnArena *arena) {
    BnAgentSpace *walker = BN_NEW(arena, BnAgentSpace, 1);
    *walker = (BnAgentSpace){.space = space,
                             .inside = inside,
                             .profile = *profile,
                             .body = bn_body_of(profile),
                             .lowest = bn_profile_min_height(profile),
                             .wade_depth = bn_profile_wade_depth(profile),
                             .max_gap = bn_min(rules->max_gap, profile->width / 2),
                             .knee = bn_min(profile->step, bn_profile_min_height(profile)),
                             .stands = BN_NEW0(arena, BnAgentCell, space->n_cells)};
    bn_parallel_for_items(parallel, find_usable, walker, space->n_cells);
    bn_parallel_for_items(parallel, trace, walker, space->n_cells);
    return walker;
}
