/* Finds joins by sending a beam (measure/portals/beam.h) out through each portal of a cell. It
 * makes a join where it lands on ground, and goes on over cracks up to `max_gap` wide and over
 * strips of steep faces up to `max_strip` high. */
#include "measure/floor/join.h"

#include "base/work.h"
#include "measure/portals/beam.h"
#include "measure/slope.h"

typedef struct Joiner {
    const BnSpace *space;
    int cell;
    const BnCell *origin;
    int edge;
    double max_gap, max_strip, max_rise, min_opening;
    BnArena *arena;
    BnJoins *joins;
    BnBeamLog *log;
} Joiner;

static double origin_height(const Joiner *joiner, const BnBeam *beam, int side) {
    return bn_field_at(joiner->origin->floor,
                       bn_mix2(beam->edge.a, beam->edge.b, beam->sides[side].fraction));
}

/* A bit for each edge that faces roughly `outward`, and whose line passes near a point. */
static uint32_t edges_facing(BnPolygon shape, BnVec2 at, BnVec2 outward) {
    uint32_t edges = 0;
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        BnVec2 along = bn_sub2(edge.b, edge.a);
        double length = bn_length2(along);
        if (bn_cross2(along, outward) < -0.5 * length &&
            fabs(bn_cross2(along, bn_sub2(at, edge.a))) <= BN_TOL_EDGE * length)
            edges |= (uint32_t)1 << i;
    }
    return edges;
}

/* Whether a neighbouring platform lies between a platform's edge and the floor just beside it. That
 * is so wherever one platform is cut into two cells, and no body may pass through it there.
 * `outward` leads from the platform to the floor. */
static bool is_screened(const BnSpace *space, int platform, const BnCell *floor, BnVec2 at,
                        BnVec2 outward) {
    const BnCell *upper = bn_space_cell(space, platform);
    double top = bn_field_at(upper->floor, at), bottom = bn_field_at(floor->floor, at);
    if (!upper->platform || bn_at_most(top, bottom)) return false;
    BnCellPortals portals = bn_space_portals(space, platform);
    uint32_t edges = edges_facing(upper->shape, at, outward);
    for (int i = 0; edges && i < portals.count; i++) {
        if (!(edges >> portals.at[i].edge & 1)) continue;
        const BnCell *beside =
            bn_space_cell(space, bn_space_beyond(space, platform, &portals.at[i]));
        if (!beside->platform) continue;
        double height = bn_field_at(beside->floor, at);
        BnSegment portal = bn_portal_segment(upper, &portals.at[i]);
        if (!bn_at_most(height, bottom) && bn_at_most(height, top) &&
            bn_within2(bn_segment_nearest(portal, at), at, BN_TOL_EDGE))
            return true;
    }
    return false;
}

static bool passes_through_platform(const Joiner *joiner, const BnBeam *beam) {
    const BnCell *far = bn_space_cell(joiner->space, beam->cell);
    if (!far->platform && !joiner->origin->platform) return false;
    double fraction = (beam->sides[0].fraction + beam->sides[1].fraction) / 2;
    BnVec2 start = bn_mix2(beam->edge.a, beam->edge.b, fraction);
    BnVec2 end = bn_mix2(bn_beam_point(beam, 0), bn_beam_point(beam, 1), 0.5);
    return is_screened(joiner->space, beam->cell, joiner->origin, end,
                       bn_scale2(beam->heading, -1)) ||
           is_screened(joiner->space, joiner->cell, far, start, beam->heading);
}

static void add_join(const Joiner *joiner, const BnBeam *beam) {
    if (passes_through_platform(joiner, beam)) return;
    BnJoin join = {.edge = joiner->edge, .to = beam->cell};
    bool narrow = bn_max(beam->sides[0].depth, beam->sides[1].depth) <= joiner->max_gap;
    for (int i = 0; i < 2; i++) {
        const BnBeamSide *side = &beam->sides[i];
        double near = origin_height(joiner, beam, i), lower = bn_min(near, side->floor);
        /* A narrow groove is a crack, however its sides slope. */
        bool groove = narrow && side->min_floor < lower - BN_TOL_LIMIT;
        double lowest = groove ? lower : bn_min(side->min_floor, lower);
        join.ends[i] = (BnJoinEnd){.fraction = side->fraction,
                                   .rise = side->floor - near,
                                   .strip = beam->n_crossed ? side->max_floor - lowest : 0,
                                   .opening = side->ceiling - side->max_floor,
                                   .across = side->depth,
                                   .gap = groove ? side->depth : side->gap};
    }
    BN_PUSH(joiner->arena, *joiner->joins, join);
}

static void follow(const Joiner *joiner, BnBeam beam, bool lands);

/* Whether a platform lies over the dip ahead, level with the edge. The dip is then not a crack. */
static bool is_covered(const Joiner *joiner, const BnBeam *beam) {
    double fraction = (beam->sides[0].fraction + beam->sides[1].fraction) / 2;
    BnVec2 at = bn_mix2(beam->edge.a, beam->edge.b, fraction);
    BnCellPortals portals = bn_space_portals(joiner->space, joiner->cell);
    for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++) {
        if (portal->edge != joiner->edge || fraction < portal->fractions.low ||
            fraction > portal->fractions.high)
            continue;
        const BnCell *beside =
            bn_space_cell(joiner->space, bn_space_beyond(joiner->space, joiner->cell, portal));
        double rise = bn_field_at(bn_field_sub(beside->floor, joiner->origin->floor), at);
        if (beside->platform && bn_at_most(fabs(rise), 0)) return true;
    }
    return false;
}

/* Carries a beam over a cell that offers no floor at this height, for as long as that counts as a
 * crack. `ground` says whether the cell's own floor is ground. */
static void cross_gap(const Joiner *joiner, BnBeam beam, bool ground) {
    const BnBeamSide *sides = beam.sides;
    double below = ground ? BN_TOL_LIMIT : -BN_TOL_LIMIT;
    if (!bn_beam_clip(&beam, sides[0].floor + below - sides[0].max_floor,
                      sides[1].floor + below - sides[1].max_floor))
        return;
    /* A floor that the beam has just climbed onto is not a crack, although it is level with the
     * highest floor so far. But a hairline lip on a riser is part of that riser. */
    bool climbed =
        sides[0].floor + sides[1].floor > sides[0].behind + sides[1].behind + BN_TOL_LIMIT &&
        sides[0].floor + sides[1].floor >= sides[0].max_floor + sides[1].max_floor - BN_TOL_LIMIT;
    if (climbed && !bn_space_cell(joiner->space, beam.cell)->hairline) return;
    if (!beam.n_crossed && is_covered(joiner, &beam)) return;
    double max_depth =
        joiner->max_gap + bn_max(sides[0].depth - sides[0].gap, sides[1].depth - sides[1].gap);
    BnBeamExits exits;
    bn_beam_find_exits(joiner->space, &beam, max_depth, true, &exits);
    for (BnBeam next; bn_beam_next(&exits, &next);) {
        const BnBeamSide *to = next.sides;
        if (!bn_beam_clip(&next, to[0].gap - joiner->max_gap, to[1].gap - joiner->max_gap))
            continue;
        /* Ground that only goes on, level or downwards, has been joined already. */
        bool rises = to[0].floor + to[1].floor > to[0].behind + to[1].behind + BN_TOL_LIMIT;
        bool falls = to[0].floor + to[1].floor < to[0].behind + to[1].behind - 2 * BN_TOL_SEAM;
        if (!climbed || !falls) follow(joiner, next, !ground || rises);
    }
}

/* Carries a beam up or down a face that is too steep to be ground. */
static void cross_strip(const Joiner *joiner, const BnBeam *beam) {
    double max_depth = 2 * joiner->max_strip + joiner->max_gap;
    BnBeam entered = *beam;
    for (int k = 0; k < 2; k++)
        entered.sides[k].min_floor = bn_min(beam->sides[k].min_floor, beam->sides[k].floor);
    BnBeamExits exits;
    bn_beam_find_exits(joiner->space, &entered, max_depth, false, &exits);
    for (BnBeam next; bn_beam_next(&exits, &next);) {
        BnBeamSide *to = next.sides;
        for (int k = 0; k < 2; k++) to[k].min_floor = bn_min(to[k].min_floor, to[k].behind);
        if (bn_max(to[0].depth, to[1].depth) <= joiner->max_gap ||
            bn_beam_clip(&next, to[0].max_floor - to[0].min_floor - joiner->max_strip,
                         to[1].max_floor - to[1].min_floor - joiner->max_strip))
            follow(joiner, next, true);
    }
}

/* Whether the whole of a steep face is within a step of the beam. */
static bool is_low_bevel(const Joiner *joiner, const BnBeam *beam, const BnCell *cell) {
    double near = origin_height(joiner, beam, 0);
    return cell->face_range.high - near <= joiner->max_strip &&
           beam->sides[0].max_floor - cell->face_range.low <= joiner->max_strip;
}

/* A beam's highest floor only rises, and its opening only shrinks. */
static bool is_beyond_limits(const Joiner *joiner, const BnBeam *beam) {
    const BnBeamSide *a = &beam->sides[0], *b = &beam->sides[1];
    return bn_max(a->ceiling - a->max_floor, b->ceiling - b->max_floor) < joiner->min_opening ||
           bn_min(a->max_floor - origin_height(joiner, beam, 0),
                  b->max_floor - origin_height(joiner, beam, 1)) > joiner->max_rise;
}

/* Handles the cell that a beam has just entered. If that is ground, `lands` says whether to make a
 * join to it. */
static void follow(const Joiner *joiner, BnBeam beam, bool lands) {
    if (is_beyond_limits(joiner, &beam)) return;
    if (beam.n_crossed && !bn_beam_log(joiner->log, &beam, lands)) return;
    const BnCell *cell = bn_space_cell(joiner->space, beam.cell);
    bool ground = bn_cell_is_ground(cell);
    if (ground && lands) add_join(joiner, &beam);
    double dip = bn_min(beam.sides[0].max_floor - beam.sides[0].floor,
                        beam.sides[1].max_floor - beam.sides[1].floor);
    if (!cell->steep || cell->source == BN_SOURCE_NONE || dip > joiner->max_strip)
        cross_gap(joiner, beam, ground);
    else if (bn_is_too_steep((BnVec2){bn_dot2(cell->floor.gradient, beam.heading), 0}))
        cross_strip(joiner, &beam);
    else if (is_low_bevel(joiner, &beam, cell))
        add_join(joiner, &beam);
    else
        cross_gap(joiner, beam, false);
}

/* Whether a beam from a portal could leave the cell beyond it within `max_gap`. If not, that cell
 * is too wide there to be a crack. */
static bool may_be_crack(const Joiner *joiner, BnSegment entry, const BnCell *far) {
    BnVec2 along = bn_sub2(entry.b, entry.a);
    /* Positions along the portal, and depths behind it, are all multiplied by its length. */
    double length = bn_length2(along), max_depth = (joiner->max_gap + BN_TOL_SHARED) * length;
    if (length < BN_TOL_SEAM) return true;
    BnVec2 offset = bn_sub2(far->shape.points[far->shape.count - 1], entry.a);
    BnVec2 from = {bn_dot2(along, offset), bn_cross2(offset, along)};
    bool may = false;
    for (int i = 0; i < far->shape.count; i++) {
        offset = bn_sub2(far->shape.points[i], entry.a);
        BnVec2 to = {bn_dot2(along, offset), bn_cross2(offset, along)};
        double overlap = bn_min(to.x, length * length) - bn_max(from.x, 0);
        may |= (overlap > BN_TOL_SHARED / 2 * length) & (bn_min(from.y, to.y) <= max_depth);
        from = to;
    }
    return may;
}

/* A join's end at a point of a portal. */
static BnJoinEnd end_at(const BnCell *near, const BnCell *far, BnVec2 at, double fraction) {
    double from = bn_field_at(near->floor, at), to = bn_field_at(far->floor, at);
    double ceiling = bn_min(bn_field_at(near->ceiling, at), bn_field_at(far->ceiling, at));
    return (BnJoinEnd){
        .fraction = fraction, .rise = to - from, .opening = ceiling - bn_max(from, to)};
}

/* Most portals lead straight onto ground that is no crack. They need no beam. */
static bool join_directly(const Joiner *joiner, const BnPortal *portal) {
    int to = bn_space_beyond(joiner->space, joiner->cell, portal);
    const BnCell *near = joiner->origin, *far = bn_space_cell(joiner->space, to);
    if (far->steep) return false;
    BnSegment entry = bn_portal_segment(near, portal);
    BnJoin join = {.edge = portal->edge,
                   .to = to,
                   .ends = {end_at(near, far, entry.a, portal->fractions.low),
                            end_at(near, far, entry.b, portal->fractions.high)}};
    double least = bn_min(join.ends[0].rise, join.ends[1].rise);
    double most = bn_max(join.ends[0].rise, join.ends[1].rise);
    /* Off a platform or up onto one, another platform may be in the way. */
    if ((near->platform && least < -BN_TOL_SHARED) || (far->platform && most > BN_TOL_SHARED))
        return false;
    bool ground = bn_cell_is_ground(far);
    if ((!ground || least < -BN_TOL_SHARED) && may_be_crack(joiner, entry, far)) return false;
    if (ground) BN_PUSH(joiner->arena, *joiner->joins, join);
    return true;
}

void bn_find_joins(const BnSpace *space, int cell, BnJoinLimits limits, BnArena *arena,
                   BnJoins *joins) {
    bn_spend_ticks(260);
    BnBeamLog log;
    Joiner joiner = {.space = space,
                     .log = &log,
                     .cell = cell,
                     .origin = bn_space_cell(space, cell),
                     .max_gap = bn_max(limits.max_gap + BN_TOL_LIMIT, BN_TOL_HAIRLINE),
                     .max_strip = limits.max_strip + BN_TOL_LIMIT,
                     .max_rise = limits.max_rise + 2 * BN_TOL_LIMIT,
                     .min_opening = limits.min_opening - 2 * BN_TOL_LIMIT,
                     .arena = arena,
                     .joins = joins};
    BnCellPortals portals = bn_space_portals(space, cell);
    if (!joins->capacity) BN_RESERVE(arena, *joins, portals.count + 4);
    for (int i = 0; i < portals.count; i++) {
        if (join_directly(&joiner, &portals.at[i])) continue;
        log.count = 0;
        joiner.edge = portals.at[i].edge;
        follow(&joiner, bn_beam_start(space, cell, &portals.at[i]), true);
    }
}

BnRange bn_join_within_step(const BnJoin *join, double step) {
    const BnJoinEnd *a = &join->ends[0], *b = &join->ends[1];
    double limit = step + BN_TOL_LIMIT;
    BnRange fractions = bn_range_below_zero((BnRange){0, 1}, a->rise - limit, b->rise - limit);
    fractions = bn_range_below_zero(fractions, -a->rise - limit, -b->rise - limit);
    return bn_range_below_zero(fractions, a->strip - limit, b->strip - limit);
}
