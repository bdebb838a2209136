/* Clips a cell to where the agent has headroom and can stand or swim. Then divides each of its
 * edges into crossings and barriers, by comparing its joins and portals with the profile. */
#include "route/agent/agent_cell.h"

#include "base/work.h"
#include "measure/cells/volume.h"
#include "route/agent/sweep.h"

/* How long most of a cell's lists get at most. */
enum { FEW = 16 };

typedef struct Limits {
    BnLine lines[2];
    int count;
} Limits;

/* The lines that bound the usable part of a cell, by headroom and water depth. False if the cell is
 * unusable whatever those are. */
static bool find_limits(const BnAgentSpace *agent, int index, Limits *limits) {
    const BnCell *cell = bn_space_cell(agent->space, index);
    if (!agent->inside[index] || bn_profile_is_harmed(&agent->profile, cell->liquid)) return false;
    bool walkable =
        bn_cell_is_ground(cell) && (bn_field_is_constant(cell->floor) ||
                                    bn_at_most(bn_slope(cell->floor), agent->profile.max_slope));
    BnField excess = bn_field_plus(bn_cell_depth(cell), -agent->wade_depth - BN_TOL_LIMIT);
    limits->lines[0] = bn_line_below_zero(
        bn_field_plus(bn_field_sub(cell->floor, cell->ceiling), agent->min_height - BN_TOL_LIMIT));
    limits->lines[1] = bn_line_below_zero(bn_field_scaled(excess, walkable ? 1 : -1));
    limits->count = walkable && agent->profile.swim ? 1 : 2;
    return walkable || (agent->profile.swim && cell->liquid);
}

/* A crossing that a better one at the same place may yet replace. `fractions` is its part of the
 * cell's edge, and it `lands` unless it leads on to a steep face. */
typedef struct Candidate {
    BnCrossing crossing;
    BnRange fractions;
    double rise;
    bool by_swimming, lands;
    double headroom; /* if swum */
} Candidate;

/* A part of an edge from which cracks are crossed, and the widest of them. */
typedef struct Lip {
    BnRange fractions;
    double gap;
} Lip;

typedef struct Builder {
    const BnAgentSpace *agent;
    int index;
    const BnCell *cell;
    Limits limits; /* none if it can use the whole cell */
    int edge;
    BnSegment segment;
    double length;
    BnJoins joins;
    BN_LIST(Lip) lips;
    BN_LIST(Candidate) candidates;
    BnCrossings crossings;
    BnBarriers barriers;
    BnRanges remaining;
    BnArena *scratch;
} Builder;

BnCrossing bn_join_crossing(const BnAgentSpace *agent, const BnCell *cell, const BnJoin *join,
                            BnRange part) {
    BnSegment edge = bn_polygon_edge(cell->shape, join->edge);
    BnSegment near =
        bn_segment_part(edge, (BnRange){join->ends[0].fraction, join->ends[1].fraction});
    BnSegment far = near;
    if (join->ends[0].across != 0 || join->ends[1].across != 0) {
        BnVec2 inward = bn_segment_inward(edge);
        far = (BnSegment){bn_along2(near.a, inward, -join->ends[0].across),
                          bn_along2(near.b, inward, -join->ends[1].across)};
    }
    return (BnCrossing){bn_segment_part(near, part), bn_segment_part(far, part),
                        bn_cell_ref(agent, join->to), false};
}

static BnRange where_usable(const Builder *builder, const BnCrossing *crossing, BnRange part) {
    int to = bn_crossing_to(&builder->agent->cells, crossing);
    BnPolygon usable = bn_agent_cell(&builder->agent->cells, to)->usable;
    if (!usable.count) return BN_RANGE_EMPTY;
    Limits far;
    if (usable.points != bn_space_cell(builder->agent->space, to)->shape.points &&
        find_limits(builder->agent, to, &far))
        part = bn_range_common(part,
                               bn_segment_inside(crossing->far, far.lines, far.count, BN_TOL_CUT));
    return bn_range_common(part, bn_segment_inside(crossing->near, builder->limits.lines,
                                                   builder->limits.count, BN_TOL_CUT));
}

/* Many small cells may lie across one crack. Their lips are joined, so that it is searched once. */
static void add_lip(Builder *builder, BnRange fractions, double gap) {
    for (int i = builder->lips.count - 1; i >= 0; i--) {
        Lip other = builder->lips.at[i];
        if (bn_range_size(bn_range_common(other.fractions, fractions)) * builder->length <
            -BN_TOL_SHARED)
            continue;
        fractions = bn_range_hull(fractions, other.fractions);
        gap = bn_max(gap, other.gap);
        builder->lips.at[i] = builder->lips.at[--builder->lips.count];
    }
    BN_PUSH(builder->scratch, builder->lips, (Lip){fractions, gap});
}

static void add_walk_candidate(Builder *builder, const BnJoin *join) {
    const BnAgentSpace *agent = builder->agent;
    const BnJoinEnd *a = &join->ends[0], *b = &join->ends[1];
    double gap = bn_max(agent->max_gap + BN_TOL_LIMIT, BN_TOL_HAIRLINE);
    double lowest = agent->min_height - BN_TOL_LIMIT;
    BnRange part = bn_join_within_step(join, agent->profile.step);
    part = bn_range_below_zero(part, lowest - a->opening, lowest - b->opening);
    part = bn_range_below_zero(part, a->gap - gap, b->gap - gap);
    if (bn_range_is_empty(part)) return;
    bool lands = bn_cell_is_ground(bn_space_cell(agent->space, join->to));
    BnCrossing whole = bn_join_crossing(agent, builder->cell, join, (BnRange){0, 1});
    if (lands) part = where_usable(builder, &whole, part);
    if (bn_range_is_empty(part)) return;
    double crack = bn_max(bn_mix(a->gap, b->gap, part.low), bn_mix(a->gap, b->gap, part.high));
    BnRange fractions = {bn_mix(a->fraction, b->fraction, part.low),
                         bn_mix(a->fraction, b->fraction, part.high)};
    if (crack > 2 * BN_TOL_ROUND) add_lip(builder, fractions, crack);
    BN_PUSH(builder->scratch, builder->candidates,
            (Candidate){{bn_segment_part(whole.near, part), bn_segment_part(whole.far, part),
                         whole.to, false},
                        fractions,
                        bn_mix(a->rise, b->rise, bn_range_middle(part)),
                        false,
                        lands,
                        0});
}

static BnRange where_deep(const Builder *builder, const BnCell *cell, BnRange fractions) {
    fractions =
        bn_where_at_most(fractions, builder->segment, bn_field_scaled(bn_cell_depth(cell), -1),
                         -builder->agent->wade_depth - 2 * BN_TOL_LIMIT);
    return bn_range_is_empty(fractions) ? BN_RANGE_EMPTY : fractions;
}

/* The height of an opening, by which a swimmer's crossings are ranked. One that ends within a
 * body's width, as on a sill or in a niche, gets a negative value and so ranks below any passage.
 */
static double headroom_beyond(const Builder *builder, int to, BnSegment segment) {
    const BnAgentSpace *agent = builder->agent;
    const BnCell *far = bn_space_cell(agent->space, to);
    BnVec2 at = bn_segment_at(segment, 0.5);
    double floor = bn_max(bn_field_at(far->floor, at), bn_field_at(builder->cell->floor, at));
    double height =
        bn_min(bn_field_at(far->ceiling, at), bn_field_at(builder->cell->ceiling, at)) - floor;
    BnSegment ahead = {at,
                       bn_along2(at, bn_segment_inward(builder->segment), -agent->profile.width)};
    return bn_line_is_free(agent, to, ahead, floor + agent->min_height, builder->scratch)
               ? height
               : -1 / height;
}

static bool is_minor(const Builder *builder, const Candidate *own) {
    double middle = bn_range_middle(own->fractions);
    for (const Candidate *other = builder->candidates.at;
         own->by_swimming && other < builder->candidates.at + builder->candidates.count; other++)
        if (other->by_swimming && other->headroom > own->headroom &&
            other->fractions.low < middle && middle < other->fractions.high)
            return true;
    return false;
}

/* A swimmer crosses wherever the water of two cells meets and is deep enough to swim in on either
 * side, whatever the bottom is like. */
static void add_swim_candidate(Builder *builder, const BnPortal *portal) {
    const BnAgentSpace *agent = builder->agent;
    int to = bn_space_beyond(agent->space, builder->index, portal);
    const BnCell *near = builder->cell, *far = bn_space_cell(agent->space, to);
    if (!far->liquid) return;
    BnRange fractions = where_usable(
        builder, &(BnCrossing){builder->segment, builder->segment, bn_cell_ref(agent, to), false},
        portal->fractions);
    for (int i = 0; i < 2; i++) {
        const BnCell *lower = i ? near : far, *upper = i ? far : near;
        fractions =
            bn_where_at_most(fractions, builder->segment,
                             bn_field_sub(lower->floor, upper->ceiling), -agent->min_height);
        fractions = bn_where_at_most(fractions, builder->segment,
                                     bn_field_sub(lower->floor, upper->water), -2 * BN_TOL_LIMIT);
    }
    fractions =
        bn_range_hull(where_deep(builder, near, fractions), where_deep(builder, far, fractions));
    if (bn_range_is_empty(fractions)) return;
    BnSegment segment = bn_segment_part(builder->segment, fractions);
    BN_PUSH(builder->scratch, builder->candidates,
            (Candidate){{segment, segment, bn_cell_ref(agent, to), false},
                        fractions,
                        0,
                        true,
                        true,
                        headroom_beyond(builder, to, segment)});
}

/* Where several floors lie beyond an edge, a body on foot steps on to the highest. So the floor
 * under a tread or a low prop is never entered. */
static bool replaces(const Candidate *other, const Candidate *own) {
    if (own->by_swimming || !other->lands) return false;
    return other->by_swimming ? bn_refs_equal(other->crossing.to, own->crossing.to)
                              : other->rise > own->rise + BN_TOL_LIMIT;
}

static void add_crossings(Builder *builder, const Candidate *own) {
    bn_ranges_start(&builder->remaining, own->fractions, builder->scratch);
    for (int i = 0; i < builder->candidates.count; i++)
        if (replaces(&builder->candidates.at[i], own))
            bn_ranges_remove(&builder->remaining, builder->candidates.at[i].fractions,
                             builder->scratch);
    for (int i = 0; i < builder->remaining.count; i++) {
        BnRange remaining = builder->remaining.at[i];
        if (bn_range_size(remaining) * builder->length <= BN_TOL_SHARED) continue;
        double size = bn_range_size(own->fractions);
        BnRange part = {(remaining.low - own->fractions.low) / size,
                        (remaining.high - own->fractions.low) / size};
        BN_PUSH(builder->scratch, builder->crossings,
                (BnCrossing){bn_segment_part(own->crossing.near, part),
                             bn_segment_part(own->crossing.far, part), own->crossing.to,
                             is_minor(builder, own)});
    }
}

static void add_barrier(Builder *builder, BnSegment segment, bool open, bool ledge, bool falls) {
    if (bn_within2(segment.a, segment.b, BN_TOL_EDGE)) return;
    double margin = falls ? bn_clamp(builder->agent->profile.ledge_margin, 0, 1) : 1;
    BN_PUSH(builder->scratch, builder->barriers,
            (BnBarrier){segment, bn_segment_inward(segment), margin, open, ledge});
    if (margin < 1)
        bn_find_barriers_beyond(builder->agent, builder->index, segment, builder->scratch,
                                &builder->barriers);
}

static bool falls_away(const Builder *builder, const BnCell *beyond, BnSegment segment) {
    BnVec2 at = bn_segment_at(segment, 0.5);
    double fall = bn_field_at(bn_field_sub(builder->cell->floor, beyond->floor), at);
    return !bn_at_most(fall, builder->agent->profile.step) ||
           (beyond->steep && bn_at_least(fall, 0) &&
            bn_dot2(beyond->floor.gradient, bn_segment_inward(builder->segment)) > 0);
}

static void add_open_barriers(Builder *builder, const BnPortal *portal) {
    const BnAgentSpace *agent = builder->agent;
    const BnCell *beyond =
        bn_space_cell(agent->space, bn_space_beyond(agent->space, builder->index, portal));
    BnRange open = bn_portal_free(agent->space, builder->index, portal,
                                  bn_field_plus(builder->cell->floor, agent->max_climb),
                                  bn_field_plus(builder->cell->floor, agent->min_height));
    if (beyond->platform || bn_range_is_empty(open)) return;
    for (int i = 0; i < builder->remaining.count; i++) {
        BnRange part = bn_range_common(builder->remaining.at[i], open);
        if (bn_range_is_empty(part)) continue;
        BnSegment segment = bn_segment_part(builder->segment, part);
        BnVec2 at = bn_segment_at(segment, 0.5);
        bool lower =
            bn_at_most(bn_field_at(beyond->floor, at), bn_field_at(builder->cell->floor, at));
        add_barrier(builder, segment, true, lower,
                    falls_away(builder, beyond, segment) &&
                        !bn_agent_swims_at(agent, builder->cell, at));
    }
    bn_ranges_remove(&builder->remaining, open, builder->scratch);
}

static void classify_edge(Builder *builder) {
    BnCellPortals portals = bn_space_portals(builder->agent->space, builder->index);
    builder->candidates.count = builder->lips.count = 0;
    for (int i = 0; i < builder->joins.count; i++)
        if (builder->joins.at[i].edge == builder->edge)
            add_walk_candidate(builder, &builder->joins.at[i]);
    for (const Lip *lip = builder->lips.at; lip < builder->lips.at + builder->lips.count; lip++)
        bn_find_walls_in_crack(builder->agent, builder->index,
                               bn_segment_part(builder->segment, lip->fractions), lip->gap,
                               builder->scratch, &builder->barriers);
    for (int i = 0; builder->agent->profile.swim && builder->cell->liquid && i < portals.count; i++)
        if (portals.at[i].edge == builder->edge) add_swim_candidate(builder, &portals.at[i]);
    for (int i = 0; i < builder->candidates.count; i++)
        if (builder->candidates.at[i].lands) add_crossings(builder, &builder->candidates.at[i]);

    bn_ranges_start(&builder->remaining,
                    bn_segment_inside(builder->segment, builder->limits.lines,
                                      builder->limits.count, BN_TOL_CUT),
                    builder->scratch);
    for (int i = 0; i < builder->candidates.count; i++)
        bn_ranges_remove(&builder->remaining, builder->candidates.at[i].fractions,
                         builder->scratch);
    for (int i = 0; builder->remaining.count && i < portals.count; i++)
        if (portals.at[i].edge == builder->edge) add_open_barriers(builder, &portals.at[i]);
    for (int i = 0; i < builder->remaining.count; i++)
        if (!bn_range_is_empty(builder->remaining.at[i]))
            add_barrier(builder, bn_segment_part(builder->segment, builder->remaining.at[i]), false,
                        false, false);
}

/* Adds barriers inside the cell, where the ceiling gets too low or the water too deep. */
static void add_chords(Builder *builder, BnPolygon usable) {
    for (int i = 0; usable.points != builder->cell->shape.points && i < usable.count; i++) {
        BnSegment edge = bn_polygon_edge(usable, i);
        for (int k = 0; k < builder->limits.count; k++) {
            BnLine line = builder->limits.lines[k];
            if (bn_min(bn_line_distance(line, edge.a), bn_line_distance(line, edge.b)) >=
                -BN_TOL_CUT)
                add_barrier(builder, edge, k == 1, false, false);
        }
    }
}

void bn_classify_edges(const BnAgentSpace *agent, int index, BnArena *arena, BnArena *scratch) {
    BnAgentCell *agent_cell = bn_agent_cell(&agent->cells, index);
    if (!agent_cell->usable.count) return;
    Builder builder = {.agent = agent,
                       .index = index,
                       .cell = bn_space_cell(agent->space, index),
                       .scratch = scratch};

    BN_RESERVE(scratch, builder.candidates, FEW);
    BN_RESERVE(scratch, builder.crossings, FEW);
    BN_RESERVE(scratch, builder.barriers, FEW);
    BN_RESERVE(scratch, builder.remaining, FEW);
    if (agent_cell->usable.points != builder.cell->shape.points)
        find_limits(agent, index, &builder.limits);
    bn_find_joins(
        agent->space, index,
        (BnJoinLimits){agent->max_gap, agent->profile.step, agent->profile.step, agent->min_height},
        scratch, &builder.joins);
    for (; builder.edge < builder.cell->shape.count; builder.edge++) {
        builder.segment = bn_polygon_edge(builder.cell->shape, builder.edge);
        builder.length = bn_segment_length(builder.segment);
        if (builder.length > BN_TOL_SHARED) classify_edge(&builder);
    }
    add_chords(&builder, agent_cell->usable);
    agent_cell->crossings =
        (BnCrossings){BN_COPY(arena, builder.crossings.at, builder.crossings.count),
                      builder.crossings.count, builder.crossings.count};
    agent_cell->barriers = (BnBarriers){BN_COPY(arena, builder.barriers.at, builder.barriers.count),
                                        builder.barriers.count, builder.barriers.count};
}

void bn_find_usable_part(const BnAgentSpace *agent, int index, BnArena *arena, BnArena *scratch) {
    bn_spend_ticks(8);
    Limits limits;
    if (!find_limits(agent, index, &limits)) return;
    const BnCell *cell = bn_space_cell(agent->space, index);
    BnPolygon usable =
        bn_polygon_carve(cell->shape, limits.lines, limits.count, BN_TOL_CUT, scratch, NULL);
    if (usable.points != cell->shape.points)
        usable.points = BN_COPY(arena, usable.points, usable.count);
    *bn_agent_cell(&agent->cells, index) =
        (BnAgentCell){.usable = usable,
                      .floors = bn_polygon_range(usable, cell->floor),
                      .ceilings = bn_polygon_range(usable, cell->ceiling)};
}
