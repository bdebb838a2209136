/* Finds narrow gaps between each barrier's corners and the barriers near them. A gap is kept with
 * the cell that it starts in, and a cell gathers those that cross it from the cells near it. */
#include "route/diagnose/narrow_gaps.h"

#include "route/diagnose/barrier_bounds.h"

/* A barrier that has a margin, with all that is_free first asks of it. */
typedef struct Intruder {
    BnRect rect;
    double margin, ratio;
    const BnBarrier *barrier;
} Intruder;

typedef struct Finder {
    const BnAgentSpace *agent;
    BnNearbyBarriers nearby;
    BnNarrowGaps *gaps;
    BN_LIST(Intruder) intruders;
    int last_intruder; /* tried first, since it often intrudes into the next gap too */
    BnArena *scratch;
} Finder;

static BnViolation violation_of(const BnNearbyBarrier *nearby) {
    const BnRelaxedCell *cell = bn_as_relaxed_cell(nearby->from);
    return cell->violations[nearby->barrier - cell->level.barriers.at];
}

/* A gap counts only if no barrier that is as hard to cross intrudes into it, since that would make
 * a narrower gap. */
static bool is_free(Finder *finder, BnSegment gap, double size, double ratio, double margin) {
    BnVec2 middle = bn_segment_at(gap, 0.5), touch;
    BnRect near = bn_rect_grown((BnRect){middle, middle}, size / 2);
    for (int i = 0, k = finder->last_intruder; i < finder->intruders.count; i++, k++) {
        if (k == finder->intruders.count) k = 0;
        const Intruder *intruder = &finder->intruders.at[k];
        const BnBarrier *other = intruder->barrier;
        if (bn_rects_meet(near, intruder->rect) && intruder->margin >= margin &&
            intruder->ratio >= ratio &&
            bn_dot2(other->inward, bn_sub2(middle, other->segment.a)) > 0 &&
            bn_body_distance(&finder->agent->body, middle, other->segment, &touch) <
                size / 2 - BN_TOL_EDGE) {
            finder->last_intruder = k;
            return false;
        }
    }
    return true;
}

static bool is_known(const BnNarrowGaps *narrow_gaps, BnBottleneck narrow_gap) {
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

static BnNarrowGaps gaps_ending_at(const Finder *finder, BnVec2 corner) {
    BnNarrowGaps found = {0};
    for (const BnBottleneck *own = finder->gaps->at; own < finder->gaps->at + finder->gaps->count;
         own++)
        if (bn_within2(own->gap.a, corner, BN_TOL_SHARED) ||
            bn_within2(own->gap.b, corner, BN_TOL_SHARED))
            BN_PUSH(finder->scratch, found, *own);
    return found;
}

static void add_gaps_from(Finder *finder, const BnNearbyBarrier *own, BnVec2 corner) {
    const BnNearbyBarriers *nearby = &finder->nearby;
    const BnAgentSpace *agent = finder->agent;
    BnRect near = bn_rect_grown((BnRect){corner, corner}, agent->profile.width);
    BnNarrowGaps known = gaps_ending_at(finder, corner);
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
        const BnViolation sides[] = {violation_of(own), violation_of(other)};
        for (int i = 0; i < 2; i++)
            if (sides[i].ratio < narrow_gap.violation.ratio) narrow_gap.violation = sides[i];
        if (!is_free(finder, narrow_gap.gap, size, bn_min(sides[0].ratio, sides[1].ratio),
                     bn_max(own->barrier->margin, far->margin)) ||
            is_known(&known, narrow_gap))
            continue;
        BN_PUSH(finder->scratch, *finder->gaps, narrow_gap);
        BN_PUSH(finder->scratch, known, narrow_gap);
    }
}

static bool is_from(const BnNearbyBarrier *nearby, const void *near) {
    return nearby->from == near;
}

/* Finds the gaps that start at a corner of a cell. */
static const void *make_gaps(const void *graph, int cell, BnArena *scratch) {
    const BnAgentSpace *agent = ((const BnBottleneckGraph *)graph)->agent;
    BnNearbyCells cells = bn_relaxed_cells_near(graph, cell, scratch);
    BnNearbyBarriers nearby =
        bn_find_nearby_barriers(&agent->body, BN_WHOLE_WIDTH / 2, &cells, agent->max_gap, scratch);
    bn_find_exposed_ends(&nearby, is_from, cells.at, scratch);
    nearby = bn_barriers_distinct(&nearby, scratch);
    Finder finder = {agent, nearby, BN_NEW0(scratch, BnNarrowGaps, 1), .scratch = scratch};
    BN_RESERVE(scratch, finder.intruders, nearby.count);
    for (const BnNearbyBarrier *own = nearby.at; own < nearby.at + nearby.count; own++)
        if (own->barrier->margin > 0)
            BN_PUSH(scratch, finder.intruders,
                    (Intruder){bn_segment_rect(own->barrier->segment), own->barrier->margin,
                               violation_of(own).ratio, own->barrier});
    for (const BnNearbyBarrier *own = nearby.at;
         own < nearby.at + nearby.count && own->from == cells.at; own++) {
        /* A wall may go straight on as a barrier that is easier to cross, which hides its end. So
         * every last point is tried, exposed or not. */
        add_gaps_from(&finder, own, own->barrier->segment.b);
        if (own->first_exposed) add_gaps_from(&finder, own, own->barrier->segment.a);
    }
    return finder.gaps;
}

static const void *copy_gaps(const void *result, BnArena *arena) {
    BnNarrowGaps *gaps = BN_COPY(arena, (const BnNarrowGaps *)result, 1);
    gaps->at = BN_COPY(arena, gaps->at, gaps->count);
    return gaps;
}

static bool crosses(BnSegment gap, const BnCell *cell) {
    if (!bn_rects_meet(bn_rect_grown(bn_segment_rect(gap), BN_TOL_CORNER), cell->rect))
        return false;
    BnLine line = bn_line_left_of(gap.a, gap.b);
    BnRange aside = bn_polygon_range(cell->shape, (BnField){line.n, -line.d});
    return aside.low <= BN_TOL_CORNER && aside.high >= -BN_TOL_CORNER &&
           !bn_range_is_empty(bn_polygon_crossing(cell->shape, gap, BN_TOL_CORNER));
}

BnNarrowGaps bn_narrow_gaps_in(const BnBottleneckGraph *graph, int index, BnArena *scratch) {
    static const BnCellStage stage = {make_gaps, copy_gaps};
    const BnCell *cell = bn_space_cell(graph->agent->space, index);
    BnNarrowGaps within = {0};
    if (!bn_may_be_near_barrier(graph, cell, scratch)) return within;
    BnNearbyCells cells = bn_relaxed_cells_near(graph, index, scratch);
    for (const BnNearbyCell *near = cells.at; near < cells.at + cells.count; near++) {
        if (!near->agent_cell->barriers.count) continue;
        const BnNarrowGaps *gaps =
            bn_cell_cache_get(&graph->narrow_gaps, near->cell, &stage, graph, scratch);
        for (const BnBottleneck *own = gaps->at; own < gaps->at + gaps->count; own++)
            if (crosses(own->gap, cell) && !is_known(&within, *own)) BN_PUSH(scratch, within, *own);
    }
    return within;
}
