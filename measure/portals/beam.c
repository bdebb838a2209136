/* Clips a beam to each portal on its way, and keeps track of the floors and ceilings that it
 * meets. */
#include "measure/portals/beam.h"

/* More cells than any crack or bevel has. It ends cycles among slivers. */
enum { MAX_CROSSED = 24 };

/* Updates the heights as the beam passes from one cell into the next. */
static void cross(BnBeam *beam, const BnCell *left, const BnCell *entered) {
    for (int i = 0; i < 2; i++) {
        BnBeamSide *side = &beam->sides[i];
        BnVec2 at = bn_beam_point(beam, i);
        side->behind = bn_field_at(left->floor, at);
        side->floor = bn_field_at(entered->floor, at);
        side->max_floor = bn_max(side->max_floor, bn_max(side->behind, side->floor));
        side->ceiling = bn_min(side->ceiling, bn_min(bn_field_at(left->ceiling, at),
                                                     bn_field_at(entered->ceiling, at)));
    }
}

BnBeam bn_beam_start(const BnSpace *space, int cell, const BnPortal *portal) {
    const BnCell *from = bn_space_cell(space, cell);
    BnSegment edge = bn_polygon_edge(from->shape, portal->edge);
    BnBeam beam = {
        .edge = edge,
        .heading = bn_unit2(bn_left2(bn_sub2(edge.a, edge.b))),
        .cell = bn_space_beyond(space, cell, portal),
        .sides = {
            {.fraction = portal->fractions.low, .max_floor = -INFINITY, .ceiling = INFINITY},
            {.fraction = portal->fractions.high, .max_floor = -INFINITY, .ceiling = INFINITY}}};
    cross(&beam, from, bn_space_cell(space, beam.cell));
    for (int i = 0; i < 2; i++) beam.sides[i].min_floor = beam.sides[i].behind;
    return beam;
}

static BnBeamSide side_between(const BnBeamSide *a, const BnBeamSide *b, double part) {
    return (BnBeamSide){
        bn_mix(a->fraction, b->fraction, part),   bn_mix(a->depth, b->depth, part),
        bn_mix(a->floor, b->floor, part),         bn_mix(a->behind, b->behind, part),
        bn_mix(a->max_floor, b->max_floor, part), bn_mix(a->ceiling, b->ceiling, part),
        bn_mix(a->min_floor, b->min_floor, part), bn_mix(a->gap, b->gap, part)};
}

bool bn_beam_clip(BnBeam *beam, double first, double second) {
    if (first <= 0 && second <= 0) return true;
    if (first >= 0 && second >= 0) return false;
    beam->sides[second > 0] =
        side_between(&beam->sides[0], &beam->sides[1], first / (first - second));
    return true;
}

bool bn_beam_advance(const BnSpace *space, const BnBeam *beam, const BnPortal *portal,
                     double max_depth, bool over_gap, BnBeam *next) {
    const BnCell *cell = bn_space_cell(space, beam->cell);
    BnSegment exit = bn_portal_segment(cell, portal);
    BnVec2 a = bn_sub2(exit.a, beam->edge.a), b = bn_sub2(exit.b, beam->edge.a);
    double depth_a = bn_dot2(a, beam->heading), depth_b = bn_dot2(b, beam->heading);
    if (bn_min(depth_a, depth_b) > max_depth || beam->n_crossed == MAX_CROSSED) return false;
    BnVec2 along = bn_sub2(beam->edge.b, beam->edge.a);
    double length = bn_length2(along);
    BnRange exit_range = {bn_dot2(a, along) / (length * length),
                          bn_dot2(b, along) / (length * length)};
    BnRange own = {beam->sides[0].fraction, beam->sides[1].fraction};
    if (bn_range_size(bn_range_common(exit_range, own)) * length <= BN_TOL_SHARED) return false;

    *next = *beam;
    BnBeamSide *sides = next->sides;
    bn_beam_clip(next, exit_range.low - sides[0].fraction, exit_range.low - sides[1].fraction);
    bn_beam_clip(next, sides[0].fraction - exit_range.high, sides[1].fraction - exit_range.high);
    for (int i = 0; i < 2; i++) {
        double depth = bn_mix(depth_a, depth_b,
                              (sides[i].fraction - exit_range.low) / bn_range_size(exit_range));
        if (over_gap) sides[i].gap += depth - sides[i].depth;
        sides[i].depth = depth;
    }
    if (!bn_beam_clip(next, sides[0].depth - max_depth, sides[1].depth - max_depth)) return false;
    next->cell = bn_space_beyond(space, beam->cell, portal);
    next->n_crossed++;
    cross(next, cell, bn_space_cell(space, next->cell));
    return bn_beam_clip(next, sides[0].max_floor + BN_TOL_SHARED - sides[0].ceiling,
                        sides[1].max_floor + BN_TOL_SHARED - sides[1].ceiling);
}

/* Whether an earlier beam dominates this one: it covers it, and is no worse in any height or
 * gap. */
static bool dominates(const BnBeam *earlier, const BnBeam *beam) {
    const BnBeamSide *from = &earlier->sides[0], *to = &earlier->sides[1];
    double slack = BN_TOL_SHARED / bn_segment_length(beam->edge);
    if (from->fraction > beam->sides[0].fraction + slack ||
        to->fraction < beam->sides[1].fraction - slack)
        return false;
    for (const BnBeamSide *side = beam->sides; side < beam->sides + 2; side++) {
        double whole = to->fraction - from->fraction;
        BnBeamSide other = side_between(
            from, to, whole > 0 ? bn_clamp((side->fraction - from->fraction) / whole, 0, 1) : 0);
        if (!bn_at_most(other.max_floor, side->max_floor) ||
            !bn_at_least(other.ceiling, side->ceiling) || !bn_at_most(other.gap, side->gap) ||
            !bn_at_least(other.min_floor, side->min_floor))
            return false;
    }
    return true;
}

bool bn_beam_log(BnBeamLog *log, const BnBeam *beam, bool mark) {
    if (log->count == BN_MAX_BEAMS) return false;
    int own = 2 * beam->cell + mark;
    for (int i = 0; i < log->count; i++)
        if (log->marks[i] == own && dominates(&log->beams[i], beam)) return false;
    log->marks[log->count] = own;
    log->beams[log->count++] = *beam;
    return true;
}
