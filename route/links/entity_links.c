/* Finds the locations at which the agent enters and leaves each entity, and joins them. The body is
 * swept along ladders and up the shafts of lifts, and a push is simulated. */
#include "route/links/entity_links.h"

#include "route/links/push_flight.h"

typedef struct Rider {
    BnNavmesh *mesh;
    const BnAgentSpace *walker;
    const BnEntityLink *rides;
    int n_rides;
    BnArena *arena, *scratch;
} Rider;

static void add_hop(const Rider *rider, BnLinkKind kind, BnLocation from, BnLocation to,
                    double crest, bool two_way) {
    if (from.lane < 0 || to.lane < 0) return;
    crest = bn_max(crest, bn_max(from.at.z, to.at.z));
    bn_navmesh_add_link(rider->mesh, kind, from, to, crest, rider->arena);
    if (two_way) bn_navmesh_add_link(rider->mesh, kind, to, from, crest, rider->arena);
}

/* The middle of a zone, at the height at which a body that falls into it first touches it. */
static BnCellLocation mouth_of(const Rider *rider, BnZone zone, double z) {
    BnVec3 at = bn_with_z(bn_polygon_centre(zone.outline), bn_min(z, zone.heights.high));
    return (BnCellLocation){
        bn_space_locate(rider->walker->space, bn_add3(at, (BnVec3){0, 0, rider->walker->knee})),
        at};
}

/* The locations from which the body touches a zone; failing those, the ledges from which it can
 * jump or fall into it. */
static BnLocations entries_of(const Rider *rider, BnZone zone) {
    const BnNavmesh *mesh = rider->mesh;
    const BnProfile *profile = &rider->walker->profile;
    BnLocations spots = bn_locations_touching(mesh, zone, 1, profile->jump_height, rider->scratch);
    if (spots.count) return spots;
    double reach = bn_max(profile->jump_distance, profile->width), crest;
    bn_navmesh_find_boundary(rider->mesh, rider->arena, rider->scratch);
    BN_INDEX_EACH (i, &mesh->rim_index, bn_rect_grown(bn_polygon_rect(zone.outline), reach)) {
        const BnBoundaryEdge *rim = &mesh->rims.at[i];
        BnLocation spot = bn_navmesh_location(
            mesh, rim->lane, bn_segment_nearest(rim->segment, bn_polygon_centre(zone.outline)));
        if (!rim->cause.open || spot.at.z + profile->height < zone.heights.low ||
            !bn_at_most(spot.at.z - zone.heights.high, profile->drop) ||
            !bn_within2(bn_polygon_nearest(zone.outline, bn_xy(spot.at)), bn_xy(spot.at), reach))
            continue;
        BnCellLocation mouth = mouth_of(rider, zone, spot.at.z);
        if (mouth.cell >= 0 && bn_sweep_over(rider->walker, bn_navmesh_cell_location(mesh, spot),
                                             mouth, &crest, rider->scratch))
            BN_PUSH(rider->scratch, spots, spot);
    }
    bn_keep_nearest_per_island(mesh, &spots, bn_polygon_centre(zone.outline));
    return spots;
}

static void add_teleport(const Rider *rider, const BnEntityLink *ride) {
    BnLocation end = bn_landing_location(rider->mesh, ride->to, rider->scratch);
    BnLocations entries = entries_of(rider, ride->zone);
    for (int i = 0; i < entries.count; i++)
        add_hop(rider, BN_LINK_TELEPORT, entries.at[i], end, -INFINITY, false);
}

static void add_push(const Rider *rider, const BnEntityLink *ride) {
    BnLocations entries = entries_of(rider, ride->zone);
    bn_keep_nearest_per_island(rider->mesh, &entries, bn_polygon_centre(ride->zone.outline));
    for (int i = 0; i < entries.count; i++) {
        BnCellLocation start = bn_navmesh_cell_location(rider->mesh, entries.at[i]);
        start.at.z = bn_max(start.at.z, ride->zone.heights.low - rider->walker->lowest + 1);
        if (!bn_body_touches(rider->walker, start.at, ride->zone))
            start = mouth_of(rider, ride->zone, start.at.z);
        if (start.cell < 0) continue;
        double crest;
        BnLocations ends = bn_simulate_push(rider->mesh, start, rider->rides, rider->n_rides,
                                            &crest, rider->scratch);
        for (int k = 0; k < ends.count; k++)
            add_hop(rider, BN_LINK_PUSH, entries.at[i], ends.at[k], crest, false);
    }
}

static void add_ladder(const Rider *rider, const BnEntityLink *ride) {
    BnZone zone = ride->zone;
    zone.heights.high += rider->walker->profile.step;
    /* The polygons at its top are eroded from the ledge that it leans on, so search twice as wide.
     */
    BnLocations spots = bn_locations_touching(rider->mesh, zone, 2,
                                              rider->walker->profile.jump_height, rider->scratch);
    bn_keep_nearest_per_island(rider->mesh, &spots, bn_polygon_centre(zone.outline));
    for (const BnLocation *foot = spots.at; foot < spots.at + spots.count; foot++) {
        for (const BnLocation *top = spots.at; top < spots.at + spots.count; top++) {
            double crest;
            if (!bn_at_most(top->at.z - foot->at.z, rider->walker->profile.step) &&
                bn_sweep_over(rider->walker, bn_navmesh_cell_location(rider->mesh, *foot),
                              bn_navmesh_cell_location(rider->mesh, *top), &crest, rider->scratch))
                add_hop(rider, BN_LINK_LADDER, *foot, *top, crest, true);
        }
    }
}

static BnZone moved(BnZone zone, BnVec3 by, BnArena *scratch) {
    BnVec2 *points = BN_NEW(scratch, BnVec2, zone.outline.count);
    for (int i = 0; i < zone.outline.count; i++)
        points[i] = bn_add2(zone.outline.points[i], bn_xy(by));
    return (BnZone){{points, zone.outline.count},
                    {zone.heights.low + by.z, zone.heights.high + by.z}};
}

/* The locations from which a lift is boarded at one stop: on its top or beside it. `buried` is how
 * far it may have sunk into the floor. */
static BnLocations boardings_of(const Rider *rider, BnZone stop, double buried) {
    const BnAgentSpace *walker = rider->walker;
    const BnProfile *profile = &walker->profile;
    double top = stop.heights.high;
    BnVec2 centre = bn_polygon_centre(stop.outline);
    BnZone level = {stop.outline, {top, top + bn_max(profile->step, buried)}};
    BnLocations near = bn_locations_touching(rider->mesh, level,
                                             2 + walker->max_gap / walker->body.radius, 0,
                                             rider->scratch),
                spots = {0};
    for (const BnLocation *spot = near.at; spot < near.at + near.count; spot++) {
        bool on_it = bn_polygon_outside(stop.outline, bn_xy(spot->at)) <= 0;
        bool swims = bn_navmesh_polygon(rider->mesh, spot->lane)->water == BN_SWIM;
        if ((swims || bn_at_most(top - spot->at.z, bn_max(profile->step, profile->jump_height))) &&
            (on_it || bn_at_most(spot->at.z - top, profile->step)))
            BN_PUSH(rider->scratch, spots, *spot);
    }
    bn_keep_nearest_per_island(rider->mesh, &spots, centre);
    int kept = 0;
    for (int i = 0; i < spots.count; i++) {
        BnLocation spot = spots.at[i];
        double z = bn_max(spot.at.z, top);
        BnSegment way = {bn_xy(spot.at), bn_polygon_nearest(stop.outline, bn_xy(spot.at))};
        if (bn_sweep(walker, rider->mesh->quilt.cells.at[spot.lane], way,
                     (BnRange){z + walker->knee, z + walker->lowest}, rider->scratch)
                .clear)
            spots.at[kept++] = spot;
    }
    spots.count = kept;
    return spots;
}

/* Whether the body can ride up the shaft, either at the lift's middle or at one of the boarding
 * locations on it. */
static bool shaft_is_free(const Rider *rider, BnZone lower, double rise,
                          const BnLocations *boardings) {
    const BnAgentSpace *walker = rider->walker;
    BnVec2 centre = bn_polygon_centre(lower.outline);
    if (bn_polygon_is_thinner(lower.outline,
                              walker->profile.ledge_margin * 2 * walker->body.radius))
        return false;
    for (int i = -1; i < boardings->count; i++) {
        BnVec3 at = i < 0 ? bn_with_z(centre, lower.heights.high) : boardings->at[i].at;
        if (bn_polygon_outside(lower.outline, bn_xy(at)) > 0) continue;
        BnRange heights = {bn_max(at.z, lower.heights.high) + walker->knee,
                           lower.heights.high + rise + walker->lowest};
        int cell = bn_space_locate(walker->space, bn_with_z(bn_xy(at), heights.low));
        if (cell >= 0 &&
            bn_sweep(walker, cell, (BnSegment){bn_xy(at), bn_xy(at)}, heights, rider->scratch)
                .clear)
            return true;
    }
    return false;
}

static void add_lift(const Rider *rider, const BnEntityLink *ride) {
    BnZone stops[] = {ride->zone, moved(ride->zone, ride->to, rider->scratch)};
    bool upright = bn_within2(bn_xy(ride->to), (BnVec2){0, 0}, BN_TOL_LIMIT);
    int lower = ride->to.z < 0;
    double rise = fabs(ride->to.z), step = rider->walker->profile.step;
    BnLocations ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = boardings_of(rider, stops[i], upright && i == lower ? rise - step - 1 : 0);
    /* A train is solid where the map has it, so it would seem to block its own way down. */
    bool blocks_itself =
        lower &&
        bn_space_locate(rider->walker->space, bn_with_z(bn_polygon_centre(ride->zone.outline),
                                                        bn_range_middle(ride->zone.heights))) < 0;
    if (upright && !blocks_itself && !shaft_is_free(rider, stops[lower], rise, &ends[lower]))
        return;
    for (int i = 0; i < ends[0].count; i++)
        for (int k = 0; k < ends[1].count; k++)
            if (!upright || fabs(ends[0].at[i].at.z - ends[1].at[k].at.z) > step)
                add_hop(rider, BN_LINK_LIFT, ends[0].at[i], ends[1].at[k], -INFINITY,
                        ride->two_way);
}

void bn_add_entity_links(BnNavmesh *mesh, const BnEntityLink *rides, int n_rides, BnArena *arena,
                         BnArena *scratch) {
    Rider rider = {mesh, mesh->walker, rides, n_rides, arena, scratch};
    unsigned uses = mesh->walker->profile.links;
    for (const BnEntityLink *ride = rides; ride < rides + n_rides; ride++) {
        BnArenaMark mark = bn_arena_mark(scratch);
        int first = mesh->hops.count;
        if (ride->kind == BN_LINK_TELEPORT && uses & BN_USES_TELEPORT) add_teleport(&rider, ride);
        if (ride->kind == BN_LINK_LIFT && uses & BN_USES_LIFT) add_lift(&rider, ride);
        if (ride->kind == BN_LINK_LADDER && uses & BN_USES_LADDER) add_ladder(&rider, ride);
        if (ride->kind == BN_LINK_PUSH && uses & BN_USES_PUSH) add_push(&rider, ride);
        if (ride->kind == BN_LINK_CUSTOM)
            add_hop(&rider, ride->kind, bn_landing_location(mesh, ride->from, scratch),
                    bn_landing_location(mesh, ride->to, scratch), -INFINITY, ride->two_way);
        for (int i = first; i < mesh->hops.count; i++)
            mesh->hops.at[i].link.fixture = ride->fixture;
        bn_arena_rewind(scratch, mark);
    }
}
