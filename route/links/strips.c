/* Looks up the polygons that each edge of a ledge could land on, and projects their outlines on to
 * it. Of two ledges that face each other, the higher finds the moves in both directions. */
#include "route/links/strips.h"

#include "base/work.h"
#include "route/links/gap.h"

/* The cosine of the most by which a move may differ from the normal of an edge that it crosses. */
#define MIN_COSINE 0.1

/* The sine of the angle under which two edges count as parallel. */
#define MAX_PARALLEL_SINE 0.01

/* Body widths. The sides of a rounded corner are shorter, and need no slanting moves. */
#define MIN_SLANT_EDGE 0.3

/* The edge of the ledge that is in hand. */
typedef struct Takeoff {
    BnLinkFinder *finder;
    const BnBlockResults *edges;
    BnBlockRef ref;
    const BnOpenEdge *edge;
    BnVec2 along;
    double start;
    int polygon;
    BnRange feet;
    bool swims, is_end[2];
    double clear;     /* u out from the edge at which the body is clear of the ground */
    double near, far; /* the greatest gap to ground below, and distance to an open edge */
    BnStrips *strips;
} Takeoff;

static bool swims_on(const BnNavmesh *navmesh, int polygon) {
    return bn_navmesh_polygon(navmesh, polygon)->water == BN_SWIM;
}

/* Narrows fractions to where a value that varies linearly is at most, or at least, a limit. */
static BnRange where_at_most(BnRange fractions, const double values[2], double limit) {
    limit += BN_TOL_LIMIT;
    return bn_range_below_zero(fractions, values[0] - limit, values[1] - limit);
}

static BnRange where_at_least(BnRange fractions, const double values[2], double limit) {
    limit -= BN_TOL_LIMIT;
    return bn_range_below_zero(fractions, limit - values[0], limit - values[1]);
}

/* What a fall or a climb is measured from: the ground, or the surface for a swimmer. */
static BnField level_of(const BnNavmesh *navmesh, int index, const BnNavPolygon *polygon) {
    return polygon->water == BN_SWIM ? bn_navmesh_region(navmesh, index)->water : polygon->height;
}

static void find_falls(const BnStrip *strip, BnField top, BnField foot, double falls[2]) {
    falls[0] = bn_field_at(top, strip->top.a) - bn_field_at(foot, strip->foot.a);
    falls[1] = bn_field_at(top, strip->top.b) - bn_field_at(foot, strip->foot.b);
}

/* The fractions at which the foot is so much lower that this ledge is the one to find the move.
 * `falls` are from feet to feet. */
static BnRange where_lower(const BnProfile *profile, BnMoveType type, BnWay way,
                           const double falls[2]) {
    double least = profile->step + 2 * BN_TOL_LIMIT;
    if (type.is_over_gap || type.from_water || type.to_water)
        least = way == BN_WAY_BACK && type.is_over_gap ? BN_LEVEL_TOLERANCE : -BN_LEVEL_TOLERANCE;
    BnRange part = where_at_least((BnRange){0, 1}, falls, least);
    bool swims_at_top = way == BN_WAY_OUT ? type.from_water : type.to_water;
    return swims_at_top ? where_at_most(part, falls, bn_greatest_rise(profile)) : part;
}

static void complete_strip(const Takeoff *takeoff, BnStrip *strip) {
    const BnNavmesh *navmesh = takeoff->finder->navmesh;
    const BnNavPolygon *top = strip->polygons[0] = bn_navmesh_polygon(navmesh, takeoff->polygon),
                       *foot = strip->polygons[1] =
                           bn_navmesh_polygon(navmesh, strip->foot_polygon);
    strip->top_polygon = takeoff->polygon;
    strip->top_edge = (BnLedgeEdge){takeoff->ref, takeoff->start};
    double falls[2];
    find_falls(strip, top->height, foot->height, falls);
    find_falls(strip, level_of(navmesh, strip->top_polygon, top),
               level_of(navmesh, strip->foot_polygon, foot), strip->falls);
    for (BnWay way = 0; way < BN_N_WAYS; way++) {
        BnMoveType type = bn_strip_move_type(strip, way);
        BnMoveLimits limits = bn_move_limits(navmesh->agent, type);
        BnRange part = where_at_most((BnRange){0, limits.gap >= 0}, strip->falls,
                                     way ? limits.rise.high : -limits.rise.low);
        part = where_at_most(part, strip->gaps, limits.gap);
        if (!bn_range_is_empty(part))
            part = where_at_least(
                bn_range_common(part, where_lower(&navmesh->agent->profile, type, way, falls)),
                strip->falls, way ? limits.rise.low : -limits.rise.high);
        strip->ways[way] = bn_range_is_empty(part) ? BN_RANGE_EMPTY : part;
    }
    BnVec2 origin = takeoff->edge->segment.a;
    strip->along =
        (BnRange){takeoff->start + bn_dot2(bn_sub2(strip->top.a, origin), takeoff->along),
                  takeoff->start + bn_dot2(bn_sub2(strip->top.b, origin), takeoff->along)};
}

static void add_strip(const Takeoff *takeoff, BnStrip *strip) {
    bn_spend_ticks(100);
    complete_strip(takeoff, strip);
    if (bn_strip_has_moves(strip)) BN_PUSH(takeoff->finder->scratch, *takeoff->strips, *strip);
}

/* A point as its distance along the edge, and its gap from it. */
static BnVec2 local_point(const Takeoff *takeoff, BnVec2 point) {
    BnVec2 offset = bn_sub2(point, takeoff->edge->segment.a);
    return (BnVec2){bn_dot2(offset, takeoff->along),
                    bn_dot2(offset, takeoff->edge->outward) - takeoff->clear};
}

static void add_strip_below(const Takeoff *takeoff, int polygon, BnSegment side) {
    BnVec2 a = local_point(takeoff, side.a), b = local_point(takeoff, side.b);
    if (b.x - a.x <= MIN_COSINE * fabs(b.y - a.y)) return;
    BnRange part = bn_range_below_zero((BnRange){0, 1}, -a.x, -b.x);
    part = bn_range_below_zero(part, a.x - takeoff->edge->length, b.x - takeoff->edge->length);
    part = bn_range_below_zero(part, a.y - takeoff->near, b.y - takeoff->near);
    if (bn_range_is_empty(part)) return;
    BnSegment local = bn_segment_part((BnSegment){a, b}, part);
    BnVec2 origin = takeoff->edge->segment.a;
    add_strip(takeoff, &(BnStrip){BN_STRIP_BELOW,
                                  {bn_along2(origin, takeoff->along, local.a.x),
                                   bn_along2(origin, takeoff->along, local.b.x)},
                                  bn_segment_part(side, part),
                                  .foot_polygon = polygon,
                                  .gaps = {local.a.y, local.b.y}});
}

/* Whether the same ground goes on from a point of a polygon's outline towards another point. */
static bool goes_on_towards(const BnNavmesh *navmesh, int polygon, BnVec2 at, BnVec2 point) {
    double z = bn_navmesh_location(navmesh, polygon, at).at.z;
    BnPortalEdges portals = bn_navmesh_portals(navmesh, bn_navmesh_ref(navmesh, polygon));
    for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++) {
        BnSegment edge = portal->segment;
        if (bn_cross2(bn_sub2(edge.b, edge.a), bn_sub2(point, at)) < -BN_TOL_CORNER &&
            bn_within2(bn_segment_nearest(edge, at), at, BN_PORTAL_TOLERANCE) &&
            fabs(bn_field_at(bn_navmesh_at(navmesh, portal->to)->height, at) - z) <=
                BN_LEVEL_TOLERANCE)
            return true;
    }
    return false;
}

static void add_strip_aside(const Takeoff *takeoff, int polygon, BnPolygon shape, int end) {
    BnVec2 top = end ? takeoff->edge->segment.b : takeoff->edge->segment.a;
    BnVec2 foot = bn_polygon_nearest(shape, top), way = bn_sub2(foot, top);
    double gap = bn_length2(way) - takeoff->clear;
    if ((end ? 1 : -1) * bn_dot2(way, takeoff->along) > BN_TOL_CORNER &&
        gap <= takeoff->finder->navmesh->agent->profile.width + BN_TOL_CORNER &&
        !goes_on_towards(takeoff->finder->navmesh, polygon, foot, top))
        add_strip(takeoff, &(BnStrip){BN_STRIP_ASIDE,
                                      {top, top},
                                      {foot, foot},
                                      .foot_polygon = polygon,
                                      .gaps = {gap, gap}});
}

static void add_strips_below(const Takeoff *takeoff, int polygon) {
    BnPolygon shape = bn_navmesh_polygon(takeoff->finder->navmesh, polygon)->shape;
    double width = takeoff->finder->navmesh->agent->profile.width;
    BnRect local = BN_RECT_EMPTY;
    for (int i = 0; i < shape.count; i++)
        local = bn_rect_with(local, local_point(takeoff, shape.points[i]));
    if (local.high.y < 0 || local.low.y > bn_max(takeoff->near, width)) return;
    BnVec2 outward = takeoff->edge->outward, buffer[BN_POLYGON_MAX_POINTS + 1];
    BnLine clear = {bn_scale2(outward, -1),
                    -bn_dot2(outward, takeoff->edge->segment.a) - takeoff->clear};
    if (local.low.y < 0) shape = bn_polygon_clip(shape, clear, 2 * BN_TOL_SHARED, buffer);
    bool is_in_front = local.high.x > 0 && local.low.x < takeoff->edge->length;
    for (int i = 0; is_in_front && i < shape.count; i++) {
        BnSegment side = bn_polygon_edge(shape, i);
        add_strip_below(takeoff, polygon, bn_segment_reversed(side));
    }
    const bool is_past[] = {local.low.x<0, local.high.x> takeoff->edge->length};
    for (int end = 0; end < 2 && shape.count && local.low.y <= width; end++)
        if (takeoff->is_end[end] && is_past[end]) add_strip_aside(takeoff, polygon, shape, end);
}

static double height_of(const Takeoff *takeoff, BnBlockRef edge, BnVec2 at) {
    BnBlockRef polygon = {edge.slot, bn_open_edge(takeoff->edges, edge)->polygon};
    return bn_field_at(bn_navmesh_at(takeoff->finder->navmesh, polygon)->height, at);
}

/* Whether a move from a vertex is left to the edge beside it, which has a shorter one or the same.
 * `way` is the move's unit direction. */
static bool is_left_to_neighbour(const Takeoff *takeoff, BnBlockRef edge, BnVec2 at, BnVec2 way) {
    BnSegment segment = bn_open_edge(takeoff->edges, edge)->segment;
    int end = bn_within2(at, segment.b, BN_TOL_SHARED);
    if (!end && !bn_within2(at, segment.a, BN_TOL_SHARED)) return false;
    BnBlockRef other = bn_open_edge_beside(takeoff->finder->navmesh, takeoff->edges, edge, end);
    if (other.slot < 0) return false;
    BnVec2 outward = bn_open_edge(takeoff->edges, other)->outward;
    return bn_dot2(outward, way) > MIN_COSINE &&
           (!end || bn_cross2(outward, way) > MAX_PARALLEL_SINE) &&
           fabs(height_of(takeoff, other, at) - height_of(takeoff, edge, at)) <= BN_LEVEL_TOLERANCE;
}

/* The distances of a segment's ends out from an edge. */
static BnVec2 distances_out(const BnOpenEdge *edge, BnSegment segment) {
    return (BnVec2){bn_dot2(bn_sub2(segment.a, edge->segment.a), edge->outward),
                    bn_dot2(bn_sub2(segment.b, edge->segment.a), edge->outward)};
}

static void add_one_jump(const Takeoff *takeoff, BnStripKind kind, BnSegment move, BnBlockRef ref,
                         double gap) {
    add_strip(takeoff, &(BnStrip){kind,
                                  {move.a, move.a},
                                  {move.b, move.b},
                                  .foot_polygon = bn_open_edge_polygon(takeoff->finder->navmesh,
                                                                       takeoff->edges, ref),
                                  .foot_edge = ref,
                                  .gaps = {gap, gap}});
}

/* Moves a point of an edge further out in front of another edge. */
static void move_in_front(const Takeoff *takeoff, const BnOpenEdge *edge, const BnOpenEdge *other,
                          BnVec2 *at) {
    const BnProfile *profile = &takeoff->finder->navmesh->agent->profile;
    BnVec2 out = distances_out(other, edge->segment);
    BnVec2 end = out.x > out.y ? edge->segment.a : edge->segment.b;
    double room = bn_distance2(*at, end);
    if (room > BN_TOL_CORNER)
        *at = bn_mix2(*at, end, bn_min(0.5, profile->jump_distance / 3 / room));
}

/* Two edges that meet at an angle may be parted by something at their corner. */
static void add_strip_at_slant(const Takeoff *takeoff, BnBlockRef ref, BnSegment shortest) {
    const BnOpenEdge *own = takeoff->edge, *other = bn_open_edge(takeoff->edges, ref);
    BnSegment move = shortest;
    move_in_front(takeoff, own, other, &move.a);
    move_in_front(takeoff, other, own, &move.b);
    double longest =
        takeoff->finder->navmesh->agent->profile.jump_distance + own->setback + other->setback;
    if (!bn_within2(move.a, move.b, longest)) move = shortest;
    if (!bn_within2(move.a, move.b, BN_TOL_CORNER))
        add_one_jump(takeoff, BN_STRIP_SLANT, move, ref,
                     bn_segment_length(move) - own->setback - other->setback);
}

static double real_gap(const Takeoff *takeoff, BnBlockRef ref, BnSegment move) {
    const BnNavmesh *navmesh = takeoff->finder->navmesh;
    const BnLocation ends[] = {
        bn_navmesh_location(navmesh, takeoff->polygon, move.a),
        bn_navmesh_location(navmesh, bn_open_edge_polygon(navmesh, takeoff->edges, ref), move.b)};
    const double setbacks[] = {takeoff->edge->setback, bn_open_edge(takeoff->edges, ref)->setback};
    /* A barrier depends on the cells this far round it. */
    double margin = BN_CORNER_REACH * bn_max(setbacks[0], setbacks[1]) + navmesh->agent->reach;
    bn_finder_look(takeoff->finder, bn_rect_grown(bn_segment_rect(move), margin));
    return bn_measure_gap(navmesh, ends, setbacks, takeoff->finder->scratch);
}

/* The real gap takes time to measure, so that is left until all else is within the limits. */
static void add_shortest(const Takeoff *takeoff, BnBlockRef ref, BnSegment move, double gap) {
    double longest = takeoff->finder->navmesh->agent->profile.jump_distance;
    int count = takeoff->strips->count;
    add_one_jump(takeoff, BN_STRIP_CORNER, move, ref, bn_min(gap, longest));
    if (takeoff->strips->count > count && !bn_at_most(gap, longest) &&
        !bn_at_most(real_gap(takeoff, ref, move), longest))
        takeoff->strips->count = count;
}

static void add_strip_at_corner(const Takeoff *takeoff, BnBlockRef ref, bool is_in_front) {
    const BnOpenEdge *own = takeoff->edge, *other = bn_open_edge(takeoff->edges, ref);
    BnSegment move = bn_segments_gap(own->segment, other->segment);
    double length = bn_segment_length(move), setback = own->setback + other->setback;
    double longest = takeoff->finder->navmesh->agent->profile.jump_distance, gap = length - setback;
    if (!bn_at_most(gap, longest + setback)) return;
    BnVec2 way = bn_scale2(bn_sub2(move.b, move.a), length > BN_TOL_CORNER ? 1 / length : 0);
    bool is_facing = bn_min(bn_dot2(way, own->outward), -bn_dot2(way, other->outward)) > MIN_COSINE;
    double shortest = MIN_SLANT_EDGE * takeoff->finder->navmesh->agent->profile.width;
    if (!is_facing && (is_in_front || !bn_at_most(gap, longest) ||
                       bn_min(own->length, other->length) <= shortest))
        return;
    if (is_left_to_neighbour(takeoff, takeoff->ref, move.a, way) ||
        is_left_to_neighbour(takeoff, ref, move.b, bn_scale2(way, -1)))
        return;
    if (is_facing)
        add_shortest(takeoff, ref, move, gap);
    else
        add_strip_at_slant(takeoff, ref, move);
}

/* Starts a strip of the moves in one direction to an open edge. False if there are none. */
static bool project_on_edge(const Takeoff *takeoff, BnBlockRef ref, BnVec2 way, BnStrip *strip) {
    const BnOpenEdge *other = bn_open_edge(takeoff->edges, ref);
    BnSegment own = takeoff->edge->segment;
    double cosine = -bn_dot2(way, other->outward);
    if (bn_min(cosine, bn_dot2(way, takeoff->edge->outward)) <= MIN_COSINE) return false;
    double first = bn_cross2(bn_sub2(own.a, other->segment.a), way),
           last = bn_cross2(bn_sub2(own.b, other->segment.a), way), most = other->length * cosine;
    BnVec2 out = distances_out(other, own);
    BnRange part = bn_range_below_zero((BnRange){0, 1}, -first, -last);
    part = bn_range_below_zero(part, first - most, last - most);
    part = bn_range_below_zero(part, BN_TOL_CORNER - out.x, BN_TOL_CORNER - out.y);
    if (bn_range_is_empty(part)) return false;
    BnSegment top = bn_segment_part(own, part);
    BnVec2 lengths = bn_scale2(distances_out(other, top), 1 / cosine);
    double setback = takeoff->edge->setback + other->setback;
    *strip = (BnStrip){BN_STRIP_ACROSS,
                       top,
                       {bn_along2(top.a, way, lengths.x), bn_along2(top.b, way, lengths.y)},
                       .foot_polygon =
                           bn_open_edge_polygon(takeoff->finder->navmesh, takeoff->edges, ref),
                       .foot_edge = ref,
                       .gaps = {lengths.x - setback, lengths.y - setback}};
    return true;
}

static bool is_in_reach(const Takeoff *takeoff, BnVec2 out) {
    return bn_max(out.x, out.y) > BN_TOL_EDGE && bn_min(out.x, out.y) <= takeoff->far;
}

static void add_strips_to_edge(const Takeoff *takeoff, BnBlockRef ref) {
    const BnOpenEdge *own = takeoff->edge, *other = bn_open_edge(takeoff->edges, ref);
    if (!is_in_reach(takeoff, distances_out(other, own->segment)) ||
        !is_in_reach(takeoff, distances_out(own, other->segment)))
        return;
    BnStrip strip;
    bool is_in_front = project_on_edge(takeoff, ref, bn_scale2(other->outward, -1), &strip);
    if (is_in_front) add_strip(takeoff, &strip);
    if (!is_in_front || fabs(bn_cross2(own->outward, other->outward)) > MAX_PARALLEL_SINE)
        add_strip_at_corner(takeoff, ref, is_in_front);
}

/* Bounds what lies up to `out` in front of the edge, and up to `aside` past either end. */
static BnRect area_in_front(const Takeoff *takeoff, double out, const double aside[2]) {
    BnSegment edge = takeoff->edge->segment;
    BnRect rect = bn_segment_rect((BnSegment){bn_along2(edge.a, takeoff->along, -aside[0]),
                                              bn_along2(edge.b, takeoff->along, aside[1])});
    BnVec2 by = bn_scale2(takeoff->edge->outward, out);
    rect = bn_rect_union(rect, (BnRect){bn_add2(rect.low, by), bn_add2(rect.high, by)});
    return bn_rect_grown(rect, BN_TOL_CORNER);
}

static void add_strips_to(const Takeoff *takeoff, BnBlockRef ref, BnRect below) {
    const BnNavmesh *navmesh = takeoff->finder->navmesh;
    const BnBlockEdges *block = takeoff->edges->at[ref.slot];
    const BnBox *landing = &block->landings[ref.index];
    double lower = takeoff->feet.high - navmesh->agent->profile.step - 2 * BN_LEVEL_TOLERANCE;
    int polygon = bn_navmesh_index(navmesh, ref);
    bool swims = bn_navmesh_at(navmesh, ref)->water == BN_SWIM;
    if (bn_rects_meet(bn_box_rect(*landing), below) &&
        (swims != takeoff->swims || (!swims && landing->low.z < lower)))
        add_strips_below(takeoff, polygon);
    for (int i = block->first[ref.index]; takeoff->far > 0 && i < block->first[ref.index + 1]; i++)
        add_strips_to_edge(takeoff, (BnBlockRef){ref.slot, i});
}

static void add_strips_in_block(const Takeoff *takeoff, int slot, BnBox box, BnRect below) {
    const BnRegion *regions = takeoff->finder->navmesh->blocks[slot].mesh->regions;
    const BnBlockEdges *block = takeoff->edges->at[slot];
    BnBoxSearch search = bn_box_search(&block->index, box, 0);
    for (int region; (region = bn_box_search_next(&search)) >= 0;) {
        BnSlice polygons = regions[region].polygons;
        for (int i = polygons.first; i < polygons.first + polygons.count; i++) {
            const BnBox *landing = &block->landings[i];
            if (bn_rects_meet(bn_box_rect(*landing), bn_box_rect(box)) &&
                landing->low.z <= box.high.z && landing->high.z >= box.low.z)
                add_strips_to(takeoff, (BnBlockRef){slot, i}, below);
        }
    }
}

static void add_strips_from(const Takeoff *takeoff) {
    const BnAgentSpace *agent = takeoff->finder->navmesh->agent;
    double aside = takeoff->clear + agent->profile.width;
    BnRect below =
        area_in_front(takeoff, bn_max(takeoff->clear + takeoff->near, aside),
                      (double[]){takeoff->is_end[0] * aside, takeoff->is_end[1] * aside});
    BnRect area = bn_rect_union(
        below, area_in_front(takeoff, takeoff->far, (double[]){takeoff->far, takeoff->far}));
    bn_finder_look(takeoff->finder, bn_rect_grown(area, agent->body.radius));
    BnBox box = {bn_with_z(area.low, takeoff->feet.low - BN_TOL_LIMIT),
                 bn_with_z(area.high, takeoff->feet.high + BN_TOL_LIMIT)};
    BN_INDEX_EACH (block, &agent->space->index, area)
        add_strips_in_block(takeoff, agent->slots.of_block[block], box, below);
}

static void find_reach(Takeoff *takeoff) {
    const BnAgentSpace *agent = takeoff->finder->navmesh->agent;
    const BnProfile *profile = &agent->profile;
    takeoff->clear = takeoff->edge->setback + bn_body_extent(&agent->body, takeoff->edge->outward);
    takeoff->near = bn_max(profile->jump_distance / 2, bn_straight_gap(agent, profile->swim));
    if (profile->jump_distance <= 0 || takeoff->swims) return;
    double most_setback = bn_body_extent(&agent->body, (BnVec2){sqrt(0.5), sqrt(0.5)});
    takeoff->far =
        profile->jump_distance + 2 * (takeoff->edge->setback + most_setback) + BN_TOL_LIMIT;
}

static Takeoff takeoff_at(BnLinkFinder *finder, const BnBlockResults *edges, BnLedgeEdge own) {
    BnBlockRef ref = own.ref;
    const BnOpenEdge *edge = bn_open_edge(edges, ref);
    int polygon = bn_open_edge_polygon(finder->navmesh, edges, ref);
    BnField height = bn_navmesh_polygon(finder->navmesh, polygon)->height;
    return (Takeoff){finder,
                     edges,
                     ref,
                     edge,
                     bn_left2(edge->outward),
                     own.start,
                     polygon,
                     bn_range_between(bn_field_at(height, edge->segment.a),
                                      bn_field_at(height, edge->segment.b)),
                     .swims = swims_on(finder->navmesh, polygon)};
}

BnStrips bn_find_strips(BnLinkFinder *finder, const BnBlockResults *edges, const BnLedge *ledge) {
    BnStrips strips = {0};
    for (int i = 0; i < ledge->edges.count; i++) {
        Takeoff takeoff = takeoff_at(finder, edges, ledge->edges.at[i]);
        takeoff.is_end[0] = i == 0;
        takeoff.is_end[1] = i == ledge->edges.count - 1;
        takeoff.strips = &strips;
        find_reach(&takeoff);
        add_strips_from(&takeoff);
    }
    return strips;
}

void bn_complete_strip(BnStrip *strip, BnLinkFinder *finder, const BnBlockResults *edges) {
    Takeoff takeoff = takeoff_at(finder, edges, strip->top_edge);
    strip->foot_polygon = bn_open_edge_polygon(finder->navmesh, edges, strip->foot_edge);
    complete_strip(&takeoff, strip);
}

bool bn_strip_along(BnStrip *along, const BnStrip *strip, BnVec2 way, BnLinkFinder *finder,
                    const BnBlockResults *edges) {
    Takeoff takeoff = takeoff_at(finder, edges, strip->top_edge);
    if (!project_on_edge(&takeoff, strip->foot_edge, way, along)) return false;
    along->kind = BN_STRIP_SLANT;
    complete_strip(&takeoff, along);
    return true;
}
