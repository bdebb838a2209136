/* Takes the worst of a crossing's own violation, the headroom of a body that rests on it, and the
 * narrow gaps that lie along it. */
#include "route/diagnose/passage.h"

static BnRange fractions_of(BnPassage passage) {
    return (BnRange){bn_segment_fraction(passage.crossing->near, passage.segment.a),
                     bn_segment_fraction(passage.crossing->near, passage.segment.b)};
}

BnPassage bn_passage_reversed(const BnAgentSpace *agent, BnPassage passage, BnCrossing *buffer) {
    const BnCrossing *crossing = passage.crossing;
    if (!crossing) return (BnPassage){passage.cell, bn_segment_reversed(passage.segment), NULL};
    *buffer = (BnCrossing){bn_segment_reversed(crossing->far), bn_segment_reversed(crossing->near),
                           bn_cell_ref(agent, passage.cell), false};
    return (BnPassage){bn_crossing_to(&agent->cells, crossing),
                       bn_segment_reversed(bn_segment_part(crossing->far, fractions_of(passage))),
                       buffer};
}

/* The headroom that is left where the floor or the ceiling slopes across the body. */
static BnViolation sloping_headroom(const BnAgentSpace *agent, BnPassage passage) {
    const BnCell *cell = bn_space_cell(agent->space, passage.cell);
    BnVec2 at = bn_segment_at(passage.segment, 0.5);
    double slope_loss = bn_body_extent(&agent->body, cell->floor.gradient) +
                        bn_body_extent(&agent->body, cell->ceiling.gradient);
    return bn_violation_below(
        BN_REASON_LOW, bn_field_at(cell->ceiling, at) - bn_field_at(cell->floor, at) - slope_loss,
        agent->min_height);
}

/* The headroom between the top of a riser and the lowest ceiling over a body that rests on it. */
static BnViolation riser_headroom(const BnAgentSpace *agent, BnPassage passage, BnArena *scratch) {
    int beyond = bn_crossing_to(&agent->cells, passage.crossing);
    BnVec2 at = bn_segment_at(passage.segment, 0.5), corners[4];
    double near = bn_field_at(bn_space_cell(agent->space, passage.cell)->floor, at),
           far = bn_field_at(bn_space_cell(agent->space, beyond)->floor, at);
    if (bn_at_most(fabs(far - near), 0) || !bn_at_most(fabs(far - near), agent->profile.step))
        return BN_NO_VIOLATION;
    BnArenaMark mark = bn_arena_mark(scratch);
    BnPolygon square = bn_polygon_of_rect(bn_rect_grown((BnRect){at, at}, BN_TOL_CORNER), corners);
    BnNearbyCells cells =
        bn_find_nearby_cells(&agent->body, BN_WHOLE_WIDTH, near < far ? passage.cell : beyond,
                             square, &agent->cells, scratch);
    double lowest = INFINITY;
    for (int i = 0; i < cells.count; i++) {
        const BnCell *cell = bn_space_cell(agent->space, cells.at[i].cell);
        if (bn_polygon_range(cell->shape, cell->ceiling).low < lowest)
            lowest =
                bn_min(lowest, bn_field_at(cell->ceiling, bn_polygon_nearest(cell->shape, at)));
    }
    bn_arena_rewind(scratch, mark);
    return bn_violation_below(BN_REASON_LOW, lowest - bn_max(near, far), agent->min_height);
}

static void rate_crossing(const BnAgentSpace *agent, const BnPassage ways[2], BnBottleneck both[2],
                          BnArena *scratch) {
    for (int i = 0; i < 2; i++)
        both[i].violation = bn_crossing_violation(agent, ways[i].cell, ways[i].crossing,
                                                  fractions_of(ways[i]), true);
    if (both[0].violation.reason && both[1].violation.reason) return;
    BnViolation over_riser = riser_headroom(agent, ways[0], scratch);
    for (int i = 0; i < 2; i++)
        if (!both[i].violation.reason)
            both[i].violation = bn_worse_violation(sloping_headroom(agent, ways[i]), over_riser);
}

static void rate_gaps(const BnNarrowGaps *gaps, BnSegment segment, BnBottleneck *worst) {
    BnVec2 middle = bn_segment_at(segment, 0.5);
    BnRect near = bn_rect_grown((BnRect){middle, middle}, 4 * BN_TOL_SHARED);
    for (const BnBottleneck *own = gaps->at; own < gaps->at + gaps->count; own++) {
        if (!bn_rects_meet(near, bn_segment_rect(own->gap)) ||
            own->violation.ratio <= worst->violation.ratio ||
            !bn_within2(bn_segment_nearest(own->gap, middle), middle, 4 * BN_TOL_SHARED))
            continue;
        BnLine line = bn_line_left_of(own->gap.a, own->gap.b);
        if (fabs(bn_line_distance(line, segment.a)) <= BN_TOL_EDGE) *worst = *own;
    }
}

void bn_rate_passage(const BnBottleneckGraph *graph, BnPassage passage, BnBottleneck both[2],
                     BnArena *scratch) {
    /* No gap is measured across a sliver, and any real way has a longer edge beside it. */
    bool is_sliver = bn_within2(passage.segment.a, passage.segment.b, 2 * BN_TOL_CORNER);
    both[0] = both[1] =
        (BnBottleneck){.violation = is_sliver ? BN_SOLID_VIOLATION : BN_NO_VIOLATION};
    if (is_sliver) return;
    BnCrossing back;
    const BnPassage ways[] = {passage, bn_passage_reversed(graph->agent, passage, &back)};
    if (passage.crossing) rate_crossing(graph->agent, ways, both, scratch);
    for (int i = 0; i < (passage.crossing ? 2 : 1); i++)
        rate_gaps(&bn_cell_parts(graph, ways[i].cell, scratch)->gaps, ways[i].segment, &both[i]);
    if (!passage.crossing) both[1] = both[0];
}
