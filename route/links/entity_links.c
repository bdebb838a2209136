/* Finds the locations at which the agent enters and leaves each entity, and joins them. The body is
 * swept along ladders, and a push is simulated. Lifts and hatches have files of their own. */
#include "route/links/entity_links.h"

#include "route/links/hatches.h"
#include "route/links/jump_sweep.h"
#include "route/links/open_edges.h"
#include "route/links/push_flight.h"
#include "route/links/rides.h"
#include "route/links/walks.h"
#include "route/mesh/closed_doors.h"

typedef struct Builder {
    BnLinkFinder *found;
    const BnNavmesh *navmesh;
    const BnAgentSpace *agent;
    const BnEntityLinks *used;
    uint64_t fixture;
    BnRect *arrival; /* bounds the points that a teleport or a custom link sends the body to */
    BnArena *scratch;
} Builder;

static void keep_nearest(const Builder *builder, BnLocations *locations, BnZone zone) {
    bn_keep_nearest_of_joined(builder->found, locations, bn_polygon_centre(zone.outline),
                              builder->fixture);
}

static BnLocation land_at(const Builder *builder, BnVec3 point) {
    BnRange body = {builder->agent->max_climb, builder->agent->min_height};
    return bn_is_in_closed_door(builder->navmesh, point, body, builder->scratch)
               ? (BnLocation){-1, point}
               : bn_landing_location(builder->navmesh, point, builder->scratch);
}

static BnLocation arrive_at(const Builder *builder, BnVec3 point) {
    *builder->arrival = bn_rect_with(*builder->arrival, bn_xy(point));
    return land_at(builder, point);
}

static BnJumpSweep sweep_from(const Builder *builder, BnLocation from, BnVec3 to) {
    return bn_sweep_jump(builder->agent, bn_navmesh_cell_location(builder->navmesh, from), to,
                         builder->scratch);
}

static void add_link(const Builder *builder, BnLinkKind kind, BnLocation from, BnLocation to,
                     double crest, bool two_way) {
    if (from.polygon < 0 || to.polygon < 0) return;
    crest = bn_max(crest, bn_max(from.at.z, to.at.z));
    bn_add_link(builder->found, kind, from, to, crest);
    if (two_way) bn_add_link(builder->found, kind, to, from, crest);
}

/* The middle of a zone, at the height at which a body that falls into it first touches it. */
static BnCellLocation entrance_of(const Builder *builder, BnZone zone, double z) {
    BnVec3 at = bn_with_z(bn_polygon_centre(zone.outline), bn_min(z, zone.heights.high));
    return (BnCellLocation){bn_space_locate(builder->agent->space,
                                            bn_add3(at, (BnVec3){0, 0, builder->agent->max_climb})),
                            at};
}

/* A push is simulated from its middle. What need only be touched may hang overhead, or lie against
 * a wall. */
typedef enum Entry { AT_MIDDLE, BY_TOUCH } Entry;

static bool flies_to(const Builder *builder, BnLocation ledge, BnVec3 to) {
    return sweep_from(builder, ledge, to).is_clear &&
           !bn_jump_meets_closed_door(builder->navmesh, ledge.at, to, bn_max(ledge.at.z, to.z),
                                      builder->agent->max_climb, builder->scratch);
}

/* Whether the body can jump or fall into a zone from a ledge at most `radius` away. */
static bool jumps_into(const Builder *builder, BnLocation ledge, BnZone zone, Entry entry,
                       double radius) {
    const BnProfile *profile = &builder->agent->profile;
    BnVec2 from = bn_xy(ledge.at), nearest = bn_polygon_nearest(zone.outline, from);
    double rise = zone.heights.low - profile->height - ledge.at.z;
    if (rise > profile->jump_height || !bn_at_most(ledge.at.z - zone.heights.high, profile->drop) ||
        !bn_within2(nearest, from, radius))
        return false;
    BnCellLocation entrance = entrance_of(builder, zone, ledge.at.z);
    if (rise <= 0 && entrance.cell >= 0 && flies_to(builder, ledge, entrance.at)) return true;
    double apart = bn_distance2(from, nearest) - bn_swept_radius(builder->agent);
    if (entry == AT_MIDDLE || apart <= 0) return false;
    return flies_to(builder, ledge,
                    bn_with_z(bn_along2(from, bn_unit2(bn_sub2(nearest, from)), apart),
                              bn_min(ledge.at.z + bn_max(rise, 0), zone.heights.high)));
}

/* Leaves out the locations from which the body could touch a zone only through a closed door. */
static void keep_uncovered(const Builder *builder, BnLocations *locations, BnZone zone) {
    int kept = 0;
    for (int i = 0; i < locations->count; i++) {
        BnVec3 at = locations->at[i].at;
        double z =
            bn_clamp(at.z, zone.heights.low - builder->agent->profile.height, zone.heights.high);
        if (!bn_jump_meets_closed_door(builder->navmesh, at, bn_with_z(bn_xy(at), z),
                                       bn_max(at.z, z), builder->agent->max_climb,
                                       builder->scratch))
            locations->at[kept++] = locations->at[i];
    }
    locations->count = kept;
}

static bool falls_into(const Builder *builder, const BnHatchway *way, BnZone zone) {
    BnVec3 top = way->top.at, at = bn_with_z(bn_xy(top), bn_min(zone.heights.high, top.z));
    return bn_at_least(at.z, way->shaft.floor) && bn_body_touches(builder->agent, at, zone) &&
           bn_at_most(top.z - at.z, builder->agent->profile.drop) &&
           !bn_jump_meets_closed_door(builder->navmesh, top, at, top.z, 0, builder->scratch);
}

static void add_hatches_over(const Builder *builder, BnZone zone, BnLocations *locations) {
    BN_INDEX_EACH (i, &builder->used->index, bn_polygon_rect(zone.outline)) {
        if (builder->used->at[i]->kind != BN_LINK_DROP) continue;
        BnHatchways ways = bn_find_hatchways(builder->found, builder->used->at[i]->zone);
        for (int k = 0; k < ways.count; k++)
            if (falls_into(builder, &ways.at[k], zone))
                BN_PUSH(builder->scratch, *locations, ways.at[k].top);
    }
}

/* The locations from which the body touches a zone; failing those, the ledges and hatches from
 * which it can jump or fall into it. */
static BnLocations entries_of(const Builder *builder, BnZone zone, Entry entry) {
    const BnNavmesh *navmesh = builder->navmesh;
    const BnProfile *profile = &builder->agent->profile;
    BnLocations locations =
        bn_locations_touching(navmesh, zone, 1, profile->jump_height, builder->scratch);
    keep_uncovered(builder, &locations, zone);
    if (locations.count) return locations;
    double radius = bn_max(profile->jump_distance, profile->width);
    BnRect near = bn_rect_grown(bn_polygon_rect(zone.outline), radius);
    BnVec2 centre = bn_polygon_centre(zone.outline);
    bn_finder_look(builder->found, near);
    BnOpenEdges edges = {0};
    BN_EACH_POLYGON (scan, navmesh, near) {
        edges.count = 0;
        bn_add_open_edges(navmesh, bn_navmesh_ref(navmesh, scan.polygon), &edges, builder->scratch);
        for (int i = 0; i < edges.count; i++) {
            BnLocation ledge = bn_navmesh_location(navmesh, scan.polygon,
                                                   bn_segment_nearest(edges.at[i].segment, centre));
            if (jumps_into(builder, ledge, zone, entry, radius))
                BN_PUSH(builder->scratch, locations, ledge);
        }
    }
    add_hatches_over(builder, zone, &locations);
    keep_nearest(builder, &locations, zone);
    return locations;
}

BnLocations bn_find_entries(BnLinkFinder *finder, BnZone zone, const BnEntityLinks *used) {
    const BnNavmesh *navmesh = finder->navmesh;
    return entries_of(&(Builder){finder, navmesh, navmesh->agent, used, .scratch = finder->scratch},
                      zone, BY_TOUCH);
}

static void add_teleport(const Builder *builder, const BnEntityLink *entity_link) {
    BnLocation end = arrive_at(builder, entity_link->to);
    BnLocations entries = entries_of(builder, entity_link->zone, BY_TOUCH);
    for (int i = 0; i < entries.count; i++)
        add_link(builder, BN_LINK_TELEPORT, entries.at[i], end, -INFINITY, false);
}

static void add_push(const Builder *builder, const BnEntityLink *entity_link) {
    BnLocations entries = entries_of(builder, entity_link->zone, AT_MIDDLE);
    keep_nearest(builder, &entries, entity_link->zone);
    for (int i = 0; i < entries.count; i++) {
        BnCellLocation start = bn_navmesh_cell_location(builder->navmesh, entries.at[i]);
        start.at.z =
            bn_max(start.at.z, entity_link->zone.heights.low - builder->agent->min_height + 1);
        if (!bn_body_touches(builder->agent, start.at, entity_link->zone))
            start = entrance_of(builder, entity_link->zone, start.at.z);
        if (start.cell < 0) continue;
        bn_finder_visit(builder->found, entries.at[i].at, start.at);
        BnPushEnds push = bn_simulate_push(builder->found, start, builder->used);
        if (push.teleport)
            BN_PUSH(builder->scratch, push.ends, arrive_at(builder, push.teleport->to));
        for (int k = 0; k < push.ends.count; k++)
            add_link(builder, BN_LINK_PUSH, entries.at[i], push.ends.at[k], push.crest, false);
    }
}

static void add_ladder(const Builder *builder, const BnEntityLink *entity_link) {
    BnZone zone = entity_link->zone;
    zone.heights.high += builder->agent->profile.step;
    /* The polygons at its top are eroded from the ledge that it leans on, so search twice as wide.
     */
    BnLocations locations = bn_locations_touching(
        builder->navmesh, zone, 2, builder->agent->profile.jump_height, builder->scratch);
    keep_nearest(builder, &locations, zone);
    for (const BnLocation *foot = locations.at; foot < locations.at + locations.count; foot++) {
        for (const BnLocation *top = locations.at; top < locations.at + locations.count; top++) {
            if (bn_at_most(top->at.z - foot->at.z, builder->agent->profile.step)) continue;
            BnJumpSweep swept = sweep_from(builder, *foot, top->at);
            if (swept.is_clear) add_link(builder, BN_LINK_LADDER, *foot, *top, swept.crest, true);
        }
    }
}

BnRect bn_add_entity_links(BnLinkFinder *finder, const BnEntityLink *entity_link,
                           const BnEntityLinks *used) {
    const BnNavmesh *navmesh = finder->navmesh;
    BnRect arrival = BN_RECT_EMPTY;
    int first = finder->links.count;
    Builder builder = {finder,   navmesh,        navmesh->agent, used, entity_link->fixture,
                       &arrival, finder->scratch};
    bn_finder_look(finder, bn_polygon_rect(entity_link->zone.outline));
    if (entity_link->kind == BN_LINK_TELEPORT) add_teleport(&builder, entity_link);
    if (entity_link->kind == BN_LINK_LIFT) bn_add_rides(finder, entity_link);
    if (entity_link->kind == BN_LINK_DROP) bn_add_hatch_links(finder, entity_link->zone);
    if (entity_link->kind == BN_LINK_LADDER) add_ladder(&builder, entity_link);
    if (entity_link->kind == BN_LINK_PUSH) add_push(&builder, entity_link);
    if (entity_link->kind == BN_LINK_CUSTOM) {
        finder->looked = bn_rect_with(finder->looked, bn_xy(entity_link->from));
        add_link(&builder, entity_link->kind, land_at(&builder, entity_link->from),
                 arrive_at(&builder, entity_link->to), -INFINITY, entity_link->two_way);
    }
    for (int i = first; i < finder->links.count; i++)
        finder->links.at[i].link.fixture = entity_link->fixture;
    /* A point is put on the navmesh up to a body's width away, by way of the cells' crossings. */
    double margin = navmesh->agent->profile.width + navmesh->agent->reach;
    finder->looked = bn_rect_grown(finder->looked, margin);
    return bn_rect_grown(arrival, margin);
}
