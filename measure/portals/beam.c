/* Clips a beam to each portal on its way, and keeps track of the floors and ceilings that it
 * meets. */
#include "measure/portals/beam.h"

#include <string.h>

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
        .length = bn_segment_length(edge),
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

void bn_beam_find_exits(const BnSpace *space, const BnBeam *beam, double max_depth, bool over_gap,
                        BnBeamExits *exits) {
    BnCellPortals portals = bn_space_portals(space, beam->cell);
    exits->space = space;
    exits->beam = beam;
    exits->max_depth = max_depth;
    exits->over_gap = over_gap;
    exits->cell = bn_space_cell(space, beam->cell);
    exits->portal = portals.at;
    exits->end = portals.at + (beam->n_crossed < MAX_CROSSED ? portals.count : 0);
    BnPolygon shape = exits->cell->shape;
    BnVec2 along = bn_sub2(beam->edge.b, beam->edge.a);
    for (int i = 0; i < shape.count; i++) {
        BnVec2 offset = bn_sub2(shape.points[i], beam->edge.a);
        exits->corners[i] = (BnVec2){bn_dot2(offset, along) / (beam->length * beam->length),
                                     bn_dot2(offset, beam->heading)};
    }
    exits->corners[shape.count] = exits->corners[0];
}

/* A quick test, since a tall cell has portals to every storey beside it. */
static bool is_on_other_storey(const BnBeam *beam, const BnCell *beyond) {
    const BnBeamSide *a = &beam->sides[0], *b = &beam->sides[1];
    return (bn_field_is_constant(beyond->floor) &&
            beyond->floor.base > bn_max(a->ceiling, b->ceiling)) ||
           (bn_field_is_constant(beyond->ceiling) &&
            beyond->ceiling.base < bn_min(a->max_floor, b->max_floor));
}

/* `a` and `b` are the portal's ends, as fractions and depths. */
static bool pass(const BnBeamExits *exits, const BnPortal *portal, BnVec2 a, BnVec2 b,
                 BnBeam *next) {
    const BnBeam *beam = exits->beam;
    int to = bn_space_beyond(exits->space, beam->cell, portal);
    const BnCell *beyond = bn_space_cell(exits->space, to);
    if (is_on_other_storey(beam, beyond)) return false;
    *next = *beam;
    BnBeamSide *sides = next->sides;
    bn_beam_clip(next, a.x - sides[0].fraction, a.x - sides[1].fraction);
    bn_beam_clip(next, sides[0].fraction - b.x, sides[1].fraction - b.x);
    for (int i = 0; i < 2; i++) {
        double depth = bn_mix(a.y, b.y, (sides[i].fraction - a.x) / (b.x - a.x));
        if (exits->over_gap) sides[i].gap += depth - sides[i].depth;
        sides[i].depth = depth;
    }
    if (!bn_beam_clip(next, sides[0].depth - exits->max_depth, sides[1].depth - exits->max_depth))
        return false;
    next->cell = to;
    next->n_crossed++;
    cross(next, exits->cell, beyond);
    return bn_beam_clip(next, sides[0].max_floor + BN_TOL_SHARED - sides[0].ceiling,
                        sides[1].max_floor + BN_TOL_SHARED - sides[1].ceiling);
}

bool bn_beam_next(BnBeamExits *exits, BnBeam *next) {
    const BnBeam *beam = exits->beam;
    BnRange own = {beam->sides[0].fraction, beam->sides[1].fraction};
    for (const BnPortal *portal = exits->portal; portal < exits->end; portal++) {
        const BnVec2 *edge = &exits->corners[portal->edge];
        BnVec2 a = bn_mix2(edge[0], edge[1], portal->fractions.low),
               b = bn_mix2(edge[0], edge[1], portal->fractions.high);
        double width = bn_range_size(bn_range_common((BnRange){a.x, b.x}, own)) * beam->length;
        if (width <= BN_TOL_SHARED || bn_min(a.y, b.y) > exits->max_depth ||
            !pass(exits, portal, a, b, next))
            continue;
        exits->portal = portal + 1;
        return true;
    }
    return false;
}

/* Whether an earlier beam dominates this one: it covers it, and is no worse in any height or
 * gap. */
static bool dominates(const BnBeam *earlier, const BnBeam *beam) {
    const BnBeamSide *from = &earlier->sides[0], *to = &earlier->sides[1];
    double slack = BN_TOL_SHARED / beam->length;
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
    if (!log->count) memset(log->buckets, 0, sizeof log->buckets);
    int key = 2 * beam->cell + mark;
    uint16_t *bucket = &log->buckets[(unsigned)key % BN_BEAM_BUCKETS];
    for (int i = *bucket - 1; i >= 0; i = log->earlier[i] - 1)
        if (log->keys[i] == key && dominates(&log->beams[i], beam)) return false;
    log->keys[log->count] = key;
    log->earlier[log->count] = *bucket;
    *bucket = (uint16_t)(log->count + 1);
    log->beams[log->count++] = *beam;
    return true;
}
