/* Finds a seat: a place on the mover at which the body has room all the way. Ground near the seat's
 * path is then tried for getting off and on. */
#include "route/links/rides.h"

#include "route/links/falls.h"
#include "route/links/jump_sweep.h"
#include "route/links/walks.h"

enum { MAX_PIECES = 512 };

typedef struct Ride {
    BnLinkFinder *finder;
    const BnNavmesh *navmesh;
    const BnAgentSpace *agent;
    const BnEntityLink *lift;
    bool is_upright;
    BnZone stops[2];
    BnLocations ends[2]; /* where it is boarded at each */
    BnVec3 seat;         /* at the first */
    BnArena *scratch;
} Ride;

static BnZone moved(BnZone zone, BnVec3 by, BnArena *scratch) {
    BnVec2 *points = BN_NEW(scratch, BnVec2, zone.outline.count);
    for (int i = 0; i < zone.outline.count; i++)
        points[i] = bn_add2(zone.outline.points[i], bn_xy(by));
    return (BnZone){{points, zone.outline.count},
                    {zone.heights.low + by.z, zone.heights.high + by.z}};
}

/* The locations from which a lift is boarded at one stop: on its top or beside it. `buried` is how
 * far it may have sunk into the floor. */
static BnLocations boardings_of(const Ride *ride, BnZone stop, double buried) {
    const BnAgentSpace *agent = ride->agent;
    const BnProfile *profile = &agent->profile;
    double top = stop.heights.high;
    BnZone level = {stop.outline, {top, top + bn_max(profile->step, buried)}};
    BnLocations near = bn_locations_touching(ride->navmesh, level,
                                             2 + agent->max_gap / agent->body.radius, 0,
                                             ride->scratch),
                locations = {0};
    for (const BnLocation *location = near.at; location < near.at + near.count; location++) {
        bool on_it = bn_polygon_outside(stop.outline, bn_xy(location->at)) <= 0;
        bool swims = bn_navmesh_polygon(ride->navmesh, location->polygon)->water == BN_SWIM;
        double climb = swims ? profile->climb_out : bn_profile_max_jump(profile);
        if (bn_at_most(top - bn_level_at(ride->navmesh, *location), bn_max(profile->step, climb)) &&
            (on_it || bn_at_most(location->at.z - top, profile->step)))
            BN_PUSH(ride->scratch, locations, *location);
    }
    bn_keep_nearest_of_joined(ride->finder, &locations, bn_polygon_centre(stop.outline),
                              ride->lift->fixture);
    int kept = 0;
    for (int i = 0; i < locations.count; i++) {
        BnLocation location = locations.at[i];
        double z = bn_max(location.at.z, top);
        BnSegment way = {bn_xy(location.at), bn_polygon_nearest(stop.outline, bn_xy(location.at))};
        if (bn_sweep(agent, bn_navmesh_cell_location(ride->navmesh, location).cell, way,
                     (BnRange){z + agent->max_climb, z + agent->min_height}, ride->scratch)
                .clear)
            locations.at[kept++] = location;
    }
    locations.count = kept;
    return locations;
}

static int cell_over(const Ride *ride, BnVec3 feet) {
    feet.z += ride->agent->max_climb;
    return bn_space_locate(ride->agent->space, feet);
}

/* Sweeps the body along the way, in level pieces that each rise by less than it can step. */
static bool way_is_free(const Ride *ride, BnVec3 from, BnVec3 to) {
    const BnAgentSpace *agent = ride->agent;
    int cell = cell_over(ride, from);
    BnVec3 by = bn_sub3(to, from);
    int count = (int)bn_clamp(ceil(2 * fabs(by.z) / bn_max(agent->max_climb, 1)), 1, MAX_PIECES);
    for (int i = 0; i < count && cell >= 0; i++) {
        BnVec3 a = bn_along3(from, by, (double)i / count),
               b = bn_along3(from, by, (i + 1.0) / count);
        BnRange heights = {bn_min(a.z, b.z) + agent->max_climb,
                           bn_max(a.z, b.z) + agent->min_height};
        BnClearance swept =
            bn_sweep(agent, cell, (BnSegment){bn_xy(a), bn_xy(b)}, heights, ride->scratch);
        cell = swept.clear ? swept.last_cell : -1;
    }
    return cell >= 0;
}

static bool shaft_is_free(const Ride *ride, BnVec3 lower, double top) {
    const BnAgentSpace *agent = ride->agent;
    int cell = cell_over(ride, lower);
    return cell >= 0 &&
           bn_sweep(agent, cell, (BnSegment){bn_xy(lower), bn_xy(lower)},
                    (BnRange){lower.z + agent->max_climb, top + agent->min_height}, ride->scratch)
               .clear;
}

/* A mover that slides into or under a floor leaves the body behind on that. The seat may be on the
 * very rim, so this looks a little further in. */
static bool is_on_floor(const Ride *ride, int stop, BnVec3 seat) {
    BnVec2 at = bn_mix2(bn_xy(seat), bn_polygon_centre(ride->stops[stop].outline), 0.01);
    int cell = cell_over(ride, bn_with_z(at, seat.z));
    return cell < 0 ||
           bn_at_least(bn_field_at(bn_space_cell(ride->agent->space, cell)->floor, at), seat.z);
}

/* `at` is on the mover at one of its stops, or on a floor that it has sunk into there. */
static bool try_seat(Ride *ride, int stop, BnVec3 at) {
    BnZone own = ride->stops[stop];
    if (bn_polygon_outside(own.outline, bn_xy(at)) > 0) return false;
    BnVec3 by = ride->lift->to;
    BnVec3 first = bn_along3(bn_with_z(bn_xy(at), own.heights.high), by, -stop),
           last = bn_add3(first, by);
    ride->seat = first;
    if (ride->is_upright)
        return shaft_is_free(ride, bn_with_z(bn_xy(at), bn_max(at.z, own.heights.high)),
                             bn_max(first.z, last.z));
    bool is_level = fabs(by.z) <= ride->agent->profile.step;
    return !(is_level && (is_on_floor(ride, 0, first) || is_on_floor(ride, 1, last))) &&
           way_is_free(ride, first, last);
}

/* Tries the mover's middle, and then where it is boarded. */
static bool find_seat(Ride *ride) {
    const BnAgentSpace *agent = ride->agent;
    int lower = ride->lift->to.z < 0;
    BnZone stop = ride->stops[lower];
    if (bn_polygon_is_thinner(stop.outline, agent->profile.ledge_margin * 2 * agent->body.radius))
        return false;
    if (try_seat(ride, lower, bn_with_z(bn_polygon_centre(stop.outline), stop.heights.high)))
        return true;
    for (int i = 0; i < 2; i++)
        for (int k = 0; (i == lower || !ride->is_upright) && k < ride->ends[i].count; k++)
            if (try_seat(ride, i, ride->ends[i].at[k].at)) return true;
    return false;
}

/* A mover that its nav_role makes solid would seem to block its own way down. */
static bool blocks_itself(const Ride *ride) {
    BnZone drawn = ride->stops[0];
    return ride->is_upright && ride->lift->to.z < 0 &&
           bn_space_locate(ride->agent->space, bn_with_z(bn_polygon_centre(drawn.outline),
                                                         bn_range_middle(drawn.heights))) < 0;
}

static BnLink *add_ride(const Ride *ride, BnLocation from, BnLocation to) {
    return &bn_add_link(ride->finder, BN_LINK_LIFT, from, to, bn_max(from.at.z, to.at.z))->link;
}

static void add_whole_rides(const Ride *ride) {
    for (int i = 0; i < ride->ends[0].count; i++) {
        for (int k = 0; k < ride->ends[1].count; k++) {
            BnLocation first = ride->ends[0].at[i], last = ride->ends[1].at[k];
            if (ride->is_upright && fabs(first.at.z - last.at.z) <= ride->agent->profile.step)
                continue;
            add_ride(ride, first, last);
            if (ride->lift->two_way) add_ride(ride, last, first);
        }
    }
}

/* Where on the mover the body is as it passes nearest to a location. False if that is at a stop,
 * where the mover is ground like any other. */
static bool passes(const Ride *ride, BnLocation location, BnVec3 *place, double *gap) {
    BnVec3 by = ride->lift->to, apart = bn_sub3(location.at, ride->seat);
    double fraction = ride->is_upright
                          ? apart.z / by.z
                          : bn_dot2(bn_xy(apart), bn_xy(by)) / bn_dot2(bn_xy(by), bn_xy(by));
    if (bn_min(fraction, 1 - fraction) * bn_length3(by) <= ride->agent->profile.step) return false;
    BnVec3 shift = bn_scale3(by, fraction);
    BnPolygon outline = ride->stops[0].outline;
    BnVec2 at = bn_sub2(bn_xy(location.at), bn_xy(shift)), rim = bn_polygon_nearest(outline, at);
    *gap =
        bn_distance2(at, rim) - ride->agent->profile.ledge_margin *
                                    bn_body_extent(&ride->agent->body, bn_unit2(bn_sub2(at, rim)));
    /* It walks to the side that it leaves by, and keeps its whole body over the mover. */
    BnRect inner = bn_rect_with(bn_rect_grown(bn_polygon_rect(outline), -ride->agent->body.radius),
                                bn_xy(ride->seat));
    BnVec2 on_it = {bn_clamp(rim.x, inner.low.x, inner.high.x),
                    bn_clamp(rim.y, inner.low.y, inner.high.y)};
    *place = bn_add3(bn_with_z(on_it, ride->seat.z), shift);
    return true;
}

static bool is_within_limits(const Ride *ride, double rise, bool from_water) {
    const BnProfile *profile = &ride->agent->profile;
    double highest = from_water ? profile->climb_out : bn_profile_max_jump(profile);
    return bn_at_most(rise, bn_max(highest, profile->step)) &&
           bn_at_most(-rise, bn_max(profile->drop, profile->step));
}

/* Whether a location is within a jump or a drop of the passing mover, one way or the other. */
static bool is_beside_way(const Ride *ride, BnLocation location) {
    const BnAgentSpace *agent = ride->agent;
    BnVec3 place;
    double gap;
    if (!passes(ride, location, &place, &gap) ||
        !bn_at_most(gap, bn_max(agent->profile.jump_distance, agent->max_gap)))
        return false;
    double rise = bn_level_at(ride->navmesh, location) - place.z;
    return is_within_limits(ride, rise, false) || is_within_limits(ride, -rise, false);
}

static bool has_room_to_pass(const void *context, BnLocation location) {
    const Ride *ride = context;
    BnVec3 place;
    if (!passes(ride, location, &place, &(double){0})) return false;
    BnCellLocation from = {cell_over(ride, place), place};
    return from.cell >= 0 && bn_sweep_jump(ride->agent, from, location.at, ride->scratch).is_clear;
}

static BnLocations locations_beside_way(const Ride *ride) {
    const BnAgentSpace *agent = ride->agent;
    BnSegment way = {bn_xy(ride->seat), bn_xy(bn_add3(ride->seat, ride->lift->to))};
    BnRect area = bn_rect_grown(bn_rect_union(bn_polygon_rect(ride->stops[0].outline),
                                              bn_polygon_rect(ride->stops[1].outline)),
                                agent->profile.jump_distance + agent->profile.width);
    bn_finder_look(ride->finder, area);
    BnLocations locations = {0};
    BN_EACH_POLYGON (scan, ride->navmesh, area) {
        BnPolygon shape = bn_navmesh_polygon(ride->navmesh, scan.polygon)->shape;
        BnVec2 near = ride->is_upright ? way.a : bn_segment_nearest(way, bn_polygon_centre(shape));
        BnLocation location =
            bn_navmesh_location(ride->navmesh, scan.polygon, bn_polygon_nearest(shape, near));
        if (is_beside_way(ride, location)) BN_PUSH(ride->scratch, locations, location);
    }
    bn_keep_nearest_that_pass(ride->finder, &locations, bn_segment_at(way, 0.5),
                              ride->lift->fixture, has_room_to_pass, ride);
    return locations;
}

/* Whether the mover, at its two stops together, is ground all along its way. */
static bool stops_cover_way(const Ride *ride) {
    return fabs(ride->lift->to.z) <= ride->agent->profile.step &&
           bn_rects_meet(bn_polygon_rect(ride->stops[0].outline),
                         bn_polygon_rect(ride->stops[1].outline));
}

static void add_part_ride(const Ride *ride, BnLocation from, BnVec3 via, BnLocation to) {
    BnLink *link = add_ride(ride, from, to);
    link->crest = bn_max(from.at.z, via.z);
    bn_link_by_way_of(link, via);
}

static void add_part_rides(const Ride *ride) {
    BnLocations beside = locations_beside_way(ride);
    for (const BnLocation *own = beside.at; own < beside.at + beside.count; own++) {
        BnVec3 via;
        if (!passes(ride, *own, &via, &(double){0})) continue;
        double rise = bn_level_at(ride->navmesh, *own) - via.z;
        bool leaves = is_within_limits(ride, rise, false),
             boards = is_within_limits(
                 ride, -rise, bn_navmesh_polygon(ride->navmesh, own->polygon)->water == BN_SWIM);
        for (int stop = 0; stop < 2; stop++) {
            for (int i = 0; i < ride->ends[stop].count; i++) {
                BnLocation end = ride->ends[stop].at[i];
                if (leaves && (stop == 0 || ride->lift->two_way))
                    add_part_ride(ride, end, via, *own);
                if (boards && (stop == 1 || ride->lift->two_way))
                    add_part_ride(ride, *own, via, end);
            }
        }
    }
}

void bn_add_rides(BnLinkFinder *finder, const BnEntityLink *lift) {
    Ride ride = {finder,
                 finder->navmesh,
                 finder->navmesh->agent,
                 lift,
                 bn_within2(bn_xy(lift->to), (BnVec2){0, 0}, BN_TOL_LIMIT),
                 {lift->zone, moved(lift->zone, lift->to, finder->scratch)},
                 .scratch = finder->scratch};
    bn_finder_look(finder, bn_polygon_rect(ride.stops[1].outline));
    if (bn_length3(lift->to) < BN_TOL_FLUSH) return;
    double buried = fabs(lift->to.z) - ride.agent->profile.step - 1;
    for (int i = 0; i < 2; i++)
        ride.ends[i] = boardings_of(&ride, ride.stops[i],
                                    ride.is_upright && i == (lift->to.z < 0) ? buried : 0);
    if (!ride.ends[0].count && !ride.ends[1].count) return;
    bool has_seat = find_seat(&ride);
    if (has_seat || blocks_itself(&ride)) add_whole_rides(&ride);
    if (has_seat && !stops_cover_way(&ride)) add_part_rides(&ride);
}
